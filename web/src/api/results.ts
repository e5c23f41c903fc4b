import { keepPreviousData, queryOptions, useQuery } from "@tanstack/react-query";
import { api, body } from "./client";
import { isActive } from "./jobs";
import type { Job, Point } from "./types";

/** The most points that a page draws. */
const whole = 5000;

/** The server thins a larger job to a grid of about this many, which is still more than a chart has pixels across. */
const thinned = 2000;

/** A job's points so far. */
export function useResult(job: Job) {
  const active = isActive(job);
  const sample = job.progress.total > whole ? thinned : whole;
  return useQuery({
    queryKey: ["result", job.id, active ? "partial" : "final"],
    queryFn: ({ signal }) =>
      body(api.GET("/api/v1/jobs/{id}/result", { params: { path: { id: job.id }, query: { sample } }, signal })),
    placeholderData: keepPreviousData,
    refetchInterval: active && 1500,
    staleTime: active ? 0 : Number.POSITIVE_INFINITY,
  });
}

/** Every point from the one after `cursor`, for as long as `wanted` holds of a page's last. */
export async function fetchPoints(id: string, cursor: number | undefined, wanted: (last: Point) => boolean) {
  const points: Point[] = [];
  let next: string | null | undefined = cursor?.toString();
  do {
    const query: { cursor?: string } = { cursor: next ?? undefined };
    const page = await body(api.GET("/api/v1/jobs/{id}/result", { params: { path: { id }, query } }));
    points.push(...page.points);
    next = page.points.slice(-1).every(wanted) ? page.next : null;
  } while (next);
  return points;
}

export function pointQuery(id: string, index: number) {
  return queryOptions({
    queryKey: ["point", id, index],
    queryFn: ({ signal }) =>
      body(api.GET("/api/v1/jobs/{id}/points/{index}", { params: { path: { id, index } }, signal })),
    staleTime: Number.POSITIVE_INFINITY,
  });
}

export function usePoint(id: string, index: number) {
  return useQuery(pointQuery(id, index));
}

export function fetchLog(id: string): Promise<Blob> {
  return body(api.GET("/api/v1/jobs/{id}/log", { params: { path: { id } }, parseAs: "blob" }));
}

export function fetchExport(id: string, format: "csv" | "html" | "markdown" | "junit"): Promise<Blob> {
  const params = { path: { id }, query: { format } };
  return body(api.GET("/api/v1/jobs/{id}/result", { params, parseAs: "blob" }));
}

export function fetchArtifact(id: string, index: number, name: string): Promise<Blob> {
  const params = { path: { id, index, name } };
  return body(api.GET("/api/v1/jobs/{id}/points/{index}/artifacts/{name}", { params, parseAs: "blob" }));
}

/** An artifact, as `read` makes it ready to show. */
export function useArtifact<T>(
  { jobId, index }: { jobId: string; index: number },
  name: string,
  read: (file: Blob) => Promise<T>,
) {
  return useQuery({
    queryKey: ["artifact", jobId, index, name],
    queryFn: async () => read(await fetchArtifact(jobId, index, name)),
    staleTime: Number.POSITIVE_INFINITY,
    // Traces and pictures are large.
    gcTime: 30_000,
  });
}
