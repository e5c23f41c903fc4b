import { keepPreviousData, skipToken, useQuery } from "@tanstack/react-query";
import { api, body, fieldErrors, once } from "./client";
import type { Job } from "./types";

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

/** Whether the server would take this request. */
export async function isAccepted(request: object): Promise<boolean> {
  try {
    await api.POST("/api/v1/jobs/preview", { body: JSON.parse(JSON.stringify(request)) });
    return true;
  } catch (error) {
    if (fieldErrors(error)) return false;
    throw error;
  }
}

export function submitJob(request: string): Promise<Job> {
  return once(request, (header) => body(api.POST("/api/v1/jobs", { params: { header }, body: JSON.parse(request) })));
}
