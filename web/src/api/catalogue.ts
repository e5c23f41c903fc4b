import { queryOptions, skipToken, useMutation, useQuery, useQueryClient } from "@tanstack/react-query";
import { readCatalogue } from "../schema/kinds";
import { api, body, once, sendTo } from "./client";
import { isAccepted } from "./submitting";
import type { Machine, MachineRequest, MachineSummary, RequestOutline } from "./types";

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

/** With the retired ones, whose names are still taken. */
function allMachines() {
  return queryOptions({
    queryKey: ["machines"],
    async queryFn() {
      const machines: MachineSummary[] = [];
      let cursor: string | undefined;
      do {
        const query = { limit: 1000, cursor, retired: true };
        const page = await body(api.GET("/api/v1/machines", { params: { query } }));
        machines.push(...page.items);
        cursor = page.next ?? undefined;
      } while (cursor);
      return machines;
    },
  });
}

export function useAllMachines() {
  return useQuery(allMachines());
}

export function useMachines() {
  return useQuery({ ...allMachines(), select: (machines) => machines.filter(({ retired }) => !retired) });
}

/** Those of the machines on which the server would take this workload, once it has answered for all. */
export function useAbleMachines(request: object | undefined, machines: MachineSummary[]) {
  return useQuery({
    queryKey: ["able machines", request, machines.map(({ name, version }) => [name, version])],
    staleTime: Number.POSITIVE_INFINITY,
    queryFn: !request
      ? skipToken
      : async () => {
          const able = await Promise.all(machines.map(({ name }) => isAccepted({ ...request, machine: name })));
          return machines.filter((_, i) => able[i]);
        },
  }).data;
}

export function useRetire(name: string) {
  const queries = useQueryClient();
  const params = { path: { name } };
  return useMutation({
    mutationFn: (retired: boolean) =>
      api.POST(retired ? "/api/v1/machines/{name}/retire" : "/api/v1/machines/{name}/restore", { params }),
    onSuccess: () => queries.invalidateQueries({ queryKey: ["machines"] }),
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
    mutationFn: ({ version, ...variant }: MachineRequest & { version: number }) =>
      once(JSON.stringify([version, variant]), (header) =>
        body(api.POST("/api/v1/machines", { params: { query: { version }, header }, body: variant })),
      ),
    onSuccess: () => queries.invalidateQueries({ queryKey: ["machines"] }),
  });
}
