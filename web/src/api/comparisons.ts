import { keepPreviousData, useMutation, useQuery, useQueryClient } from "@tanstack/react-query";
import { api, body } from "./client";
import type { ComparisonQuery } from "./types";

export function useComparison(query: ComparisonQuery) {
  return useQuery({
    queryKey: ["comparison", query],
    queryFn: ({ signal }) => body(api.GET("/api/v1/comparisons", { params: { query }, signal })),
    placeholderData: keepPreviousData,
  });
}

export function useBaselines() {
  return useQuery({
    queryKey: ["baselines"],
    queryFn: async () => (await body(api.GET("/api/v1/baselines", { params: { query: { limit: 1000 } } }))).items,
  });
}

export function useSetBaseline(job: string) {
  const queries = useQueryClient();
  return useMutation({
    mutationFn: (name: string) => api.PUT("/api/v1/baselines/{name}", { params: { path: { name } }, body: { job } }),
    onSuccess: () => queries.invalidateQueries({ queryKey: ["baselines"] }),
  });
}

export function useRemoveBaseline() {
  const queries = useQueryClient();
  return useMutation({
    mutationFn: (name: string) => api.DELETE("/api/v1/baselines/{name}", { params: { path: { name } } }),
    onSuccess: () => queries.invalidateQueries({ queryKey: ["baselines"] }),
  });
}

export function fetchComparisonReport(query: ComparisonQuery): Promise<Blob> {
  return body(api.GET("/api/v1/comparisons", { params: { query: { ...query, format: "html" } }, parseAs: "blob" }));
}
