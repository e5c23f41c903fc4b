import { skipToken, useMutation, useQuery, useQueryClient } from "@tanstack/react-query";
import { readCatalogue } from "../schema/kinds";
import { api, body, sendTo } from "./client";
import type { Machine, MachineSummary, RequestOutline } from "./types";

/** The job kinds of the running server, which may be newer than the ones that this page was built with. */
export function useCatalogue() {
  return useQuery({
    queryKey: ["catalogue"],
    staleTime: Number.POSITIVE_INFINITY,
    queryFn: async () => readCatalogue((await (await sendTo("v3/api-docs")).json()).components.schemas),
  });
}

export function useExamples() {
  return useQuery({
    queryKey: ["examples"],
    staleTime: Number.POSITIVE_INFINITY,
    queryFn: async (): Promise<{ id: string; request: RequestOutline }[]> =>
      (await body(api.GET("/api/v1/examples"))).items,
  });
}

export function useMachines() {
  return useQuery({
    queryKey: ["machines"],
    async queryFn() {
      const machines: MachineSummary[] = [];
      let cursor: string | undefined;
      do {
        const page = await body(api.GET("/api/v1/machines", { params: { query: { limit: 1000, cursor } } }));
        machines.push(...page.items);
        cursor = page.next ?? undefined;
      } while (cursor);
      return machines;
    },
  });
}

export function useMachine(name: string | undefined) {
  return useQuery({
    queryKey: ["machines", name],
    queryFn: name
      ? (): Promise<Machine> => body(api.GET("/api/v1/machines/{name}", { params: { path: { name } } }))
      : skipToken,
  });
}

export function useSaveMachine() {
  const queries = useQueryClient();
  return useMutation({
    mutationFn: (variant: { name: string; base: string; description: string; overrides: Record<string, unknown> }) =>
      body(api.POST("/api/v1/machines", { body: variant })),
    onSuccess: () => queries.invalidateQueries({ queryKey: ["machines"] }),
  });
}
