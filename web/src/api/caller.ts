import { useQuery } from "@tanstack/react-query";
import { api, body, isTransient, needsToken } from "./client";

export const callerKey = ["caller"];

/** Who the server takes the reader for. With access control off, that is an admin. */
export function useCaller() {
  return useQuery({
    queryKey: callerKey,
    queryFn: () => body(api.GET("/api/v1/me")),
    staleTime: Number.POSITIVE_INFINITY,
    retryOnMount: false,
    refetchInterval: ({ state }) => isTransient(state.error) && 5000,
    // A token is often fetched from another window, and a refetch would empty the box that waits for it.
    refetchOnWindowFocus: ({ state }) => !needsToken(state.error),
  });
}

/** Whether the reader may store things, or given an `owner` change that owner's. The server has the last word. */
export function useMayWrite(owner?: string | null): boolean {
  const caller = useCaller().data;
  return caller?.role === "admin" || (caller?.role === "user" && (owner === undefined || owner === caller.owner));
}
