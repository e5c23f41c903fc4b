import { keepPreviousData, useQuery } from "@tanstack/react-query";
import { api, body } from "./client";
import { isActive } from "./jobs";
import type { Job, Result } from "./types";

/** The most points that a page fetches. The CSV export has them all. */
const pointLimit = 10_000;

async function readResult(id: string, signal: AbortSignal): Promise<Result> {
  const page = (cursor?: string) =>
    body(api.GET("/api/v1/jobs/{id}/result", { params: { path: { id }, query: { cursor, limit: 1000 } }, signal }));
  let result = await page();
  while (result.next && result.points.length < pointLimit) {
    const more = await page(result.next);
    result = { ...more, points: [...result.points, ...more.points] };
  }
  return result;
}

/** A job's points so far. `next` is set if there are more than a page will hold. */
export function useResult(job: Job) {
  const active = isActive(job);
  return useQuery({
    queryKey: ["result", job.id, active ? "partial" : "final"],
    queryFn: ({ signal }) => readResult(job.id, signal),
    placeholderData: keepPreviousData,
    refetchInterval: active && 1500,
    staleTime: active ? 0 : Number.POSITIVE_INFINITY,
  });
}

export function usePoint(id: string, index: number) {
  return useQuery({
    queryKey: ["point", id, index],
    queryFn: ({ signal }) =>
      body(api.GET("/api/v1/jobs/{id}/points/{index}", { params: { path: { id, index } }, signal })),
    staleTime: Number.POSITIVE_INFINITY,
  });
}

export function fetchCsv(id: string): Promise<Blob> {
  const params = { path: { id }, query: { format: "csv" } } as const;
  return body(api.GET("/api/v1/jobs/{id}/result", { params, parseAs: "blob" }));
}

export function fetchArtifact(id: string, index: number, name: string): Promise<Blob> {
  const params = { path: { id, index, name } };
  return body(api.GET("/api/v1/jobs/{id}/points/{index}/artifacts/{name}", { params, parseAs: "blob" }));
}
