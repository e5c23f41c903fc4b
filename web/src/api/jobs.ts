import {
  keepPreviousData,
  queryOptions,
  useInfiniteQuery,
  useMutation,
  useQueries,
  useQuery,
  useQueryClient,
} from "@tanstack/react-query";
import { EventSourceParserStream } from "eventsource-parser/stream";
import { useEffect } from "react";
import { api, body, isNotFound } from "./client";
import type { Job, JobFilter, RequestOutline } from "./types";

export function isActive({ state }: Job): boolean {
  return state === "queued" || state === "running";
}

export function requestOf(holder: Pick<Job, "request">): RequestOutline {
  return holder.request;
}

/** The list is polled, since a browser holds only six connections to a host, too few for a stream for each row. */
export function useJobs(filter: JobFilter) {
  return useInfiniteQuery({
    queryKey: ["jobs", filter],
    initialPageParam: undefined as string | undefined,
    queryFn: ({ pageParam: cursor, signal }) =>
      body(api.GET("/api/v1/jobs", { params: { query: { ...filter, cursor, limit: 50 } }, signal })),
    getNextPageParam: (page) => page.next,
    placeholderData: keepPreviousData,
    refetchInterval: ({ state }) => (state.data?.pages.some((page) => page.items.some(isActive)) ? 1000 : 5000),
  });
}

/** The newest jobs that match, once. */
export function useRecentJobs(filter: JobFilter) {
  return useQuery({
    queryKey: ["recent jobs", filter],
    queryFn: async ({ signal }) => (await body(api.GET("/api/v1/jobs", { params: { query: filter }, signal }))).items,
  });
}

export function jobQuery(id: string) {
  return queryOptions({
    queryKey: ["job", id],
    queryFn: ({ signal }) => body(api.GET("/api/v1/jobs/{id}", { params: { path: { id } }, signal })),
  });
}

/** A job, kept current from its events. A slow poll covers a stream that breaks. */
export function useJob(id: string) {
  const queries = useQueryClient();
  const query = useQuery({
    ...jobQuery(id),
    refetchInterval: ({ state }) => state.data !== undefined && isActive(state.data) && 3000,
  });
  const follow = query.data !== undefined && isActive(query.data) && !query.isError;

  useEffect(() => {
    if (!follow) return;
    const leaving = new AbortController();
    const queryKey = ["job", id];
    const refresh = () => queries.invalidateQueries({ queryKey });
    readEvents(id, leaving.signal, (change) => {
      const job = queries.getQueryData<Job>(queryKey);
      // A new state comes with times and perhaps an error, which an event does not carry.
      if (job?.state === change.state) queries.setQueryData(queryKey, { ...job, ...change });
      else refresh();
    }).catch(() => (leaving.signal.aborted ? undefined : refresh()));
    return () => leaving.abort();
  }, [id, follow, queries]);

  return query;
}

async function readEvents(id: string, signal: AbortSignal, onProgress: (job: Pick<Job, "state" | "progress">) => void) {
  const stream = await body(
    api.GET("/api/v1/jobs/{id}/events", { params: { path: { id } }, parseAs: "stream", signal }),
  );
  await stream
    ?.pipeThrough(new TextDecoderStream())
    .pipeThrough(new EventSourceParserStream())
    .pipeTo(
      new WritableStream({
        write({ event, data }) {
          if (event === "progress") onProgress(JSON.parse(data));
        },
      }),
    );
}

export function useLabels() {
  return useQuery({
    queryKey: ["jobs", "labels"],
    queryFn: async () => (await body(api.GET("/api/v1/labels", { params: { query: { limit: 1000 } } }))).items,
  });
}

/** Those of these jobs that no longer exist, and the others as they arrive. */
export function useJobsById(ids: string[]) {
  const queries = useQueries({ queries: ids.map(jobQuery) });
  return {
    found: queries.flatMap(({ data, error }) => (data && !error ? [data] : [])),
    gone: ids.filter((_, i) => isNotFound(queries[i]?.error)),
    settled: queries.every(({ isPending }) => !isPending),
  };
}

export function useCancel(id: string) {
  const queries = useQueryClient();
  return useMutation({
    mutationFn: () => api.POST("/api/v1/jobs/{id}/cancel", { params: { path: { id } } }),
    onSettled: () => Promise.all([["jobs"], ["job", id]].map((queryKey) => queries.invalidateQueries({ queryKey }))),
  });
}

export function useDelete(id: string, onDeleted?: () => void) {
  const queries = useQueryClient();
  return useMutation({
    mutationFn: () => api.DELETE("/api/v1/jobs/{id}", { params: { path: { id } } }),
    onSuccess() {
      onDeleted?.();
      queries.removeQueries({ queryKey: ["job", id] });
      return queries.invalidateQueries({ queryKey: ["jobs"] });
    },
  });
}
