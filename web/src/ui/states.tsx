import type { UseQueryResult } from "@tanstack/react-query";
import { CircleAlert, LoaderCircle, TriangleAlert } from "lucide-react";
import type { ReactNode } from "react";

export function Loading({ what }: { what: string }) {
  return (
    <p className="placeholder" role="status">
      <LoaderCircle className="spin" /> Loading {what}…
    </p>
  );
}

export function Empty({ title, children }: { title: string; children: ReactNode }) {
  return (
    <div className="placeholder">
      <strong>{title}</strong>
      <p>{children}</p>
    </div>
  );
}

export function Notice({ tone, children }: { tone: "error" | "warning"; children: ReactNode }) {
  return (
    <div className={`notice ${tone}`} role={tone === "error" ? "alert" : undefined}>
      {tone === "error" ? <CircleAlert /> : <TriangleAlert />}
      <div>{children}</div>
    </div>
  );
}

export function Warnings({ warnings }: { warnings: readonly string[] }) {
  return [...new Set(warnings)].map((warning) => (
    <Notice key={warning} tone="warning">
      {warning}
    </Notice>
  ));
}

export function Failed({ title, error, retry }: { title: string; error: Error; retry?: () => unknown }) {
  return (
    <Notice tone="error">
      <strong>{title}</strong>
      <p>{error.message}</p>
      {retry && (
        <button type="button" onClick={() => retry()}>
          Try again
        </button>
      )}
    </Notice>
  );
}

interface LoadedProps<T> {
  query: Pick<UseQueryResult<T>, "data" | "error"> & { refetch: () => unknown };
  what: string;
  children: (data: T) => ReactNode;
}

/** A query's data once there is some. If a refresh fails, the older data stays under the message. */
export function Loaded<T>({ query: { data, error, refetch }, what, children }: LoadedProps<T>) {
  return (
    <>
      {error && <Failed title={`Could not load ${what}`} error={error} retry={refetch} />}
      {data === undefined ? !error && <Loading what={what} /> : children(data)}
    </>
  );
}
