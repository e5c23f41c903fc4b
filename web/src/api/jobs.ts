import {
  keepPreviousData,
  queryOptions,
  skipToken,
  useInfiniteQuery,
  useMutation,
  useQuery,
  useQueryClient,
} from "@tanstack/react-query";
import { EventSourceParserStream } from "eventsource-parser/stream";
import { useEffect } from "react";
import { api, body, fieldErrors, plainText, sendTo } from "./client";
import type { ImportQuery, Job, JobFilter, RequestOutline } from "./types";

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

/** The server's verdict on a request, given as JSON text: its point count, or what is wrong with it. */
export function usePreview(request: string | undefined) {
  return useQuery({
    queryKey: ["preview", request],
    placeholderData: request ? keepPreviousData : undefined,
    queryFn: !request
      ? skipToken
      : async ({ signal }) => {
          try {
            return { preview: await body(api.POST("/api/v1/jobs/preview", { body: JSON.parse(request), signal })) };
          } catch (error) {
            const errors = fieldErrors(error);
            if (!errors) throw error;
            return { errors };
          }
        },
  });
}

export function submitJob(request: string): Promise<Job> {
  return body(api.POST("/api/v1/jobs", { body: JSON.parse(request) }));
}

export function importLog(log: string, query: ImportQuery) {
  return body(api.POST("/api/v1/imports", { params: { query }, ...plainText(log) }));
}

export async function convertGraph(file: File) {
  return body(api.POST("/api/v1/conversions/gdf", plainText(await file.text())));
}

export async function convertTopology(file: File, base: string) {
  return body(
    api.POST("/api/v1/conversions/nvidia-topo", { params: { query: { base } }, ...plainText(await file.text()) }),
  );
}

export async function convertModel(file: File) {
  return body(api.POST("/api/v1/conversions/hugging-face", plainText(await file.text())));
}

export async function uploadFile(file: File): Promise<{ id: string }> {
  return (await sendTo("api/v1/files", { method: "POST", body: file })).json();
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
