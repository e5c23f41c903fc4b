import createClient from "openapi-fetch";
import { currentToken } from "./token";
import type { FieldError, Paths, Problem } from "./types";

/** A request that failed. `status` is absent if no answer came. */
export class ApiError extends Error {
  constructor(
    message: string,
    readonly status?: number,
    readonly errors: FieldError[] = [],
  ) {
    super(message);
  }
}

/** The folder that the page was served from, so that the dashboard also works under a proxy's prefix. */
const baseUrl = new URL(".", location.href).href;

/** Every request goes through here, streams and downloads included. */
async function send(request: Request): Promise<Response> {
  const token = currentToken();
  if (token) request.headers.set("Authorization", `Bearer ${token}`);
  const response = await fetch(request).catch((cause: unknown) => {
    if (request.signal.aborted) throw cause;
    throw new ApiError("The server did not answer. Check that ./dryrack serve is running, then try again.");
  });
  if (response.ok) return response;
  // A proxy in between may answer with something other than a problem.
  const problem: Partial<Problem> = await response.json().catch(() => ({}));
  const message = problem.detail ?? problem.title ?? `The server answered with status ${response.status}.`;
  throw new ApiError(message, response.status, problem.errors ?? []);
}

export const api = createClient<Paths>({ baseUrl, fetch: send });

/** For routes that the OpenAPI document does not describe. */
export function sendTo(path: string, init?: RequestInit): Promise<Response> {
  return send(new Request(baseUrl + path, init));
}

/** The key of each write whose answer has not come. */
const unanswered = new Map<string, string>();

/** Writes under an idempotency key, so that a retry or a second click on the same `request` makes nothing more. */
export async function once<T>(request: string, write: (header: { "Idempotency-Key": string }) => Promise<T>) {
  const key = unanswered.get(request) ?? crypto.getRandomValues(new Uint32Array(4)).join("-");
  unanswered.set(request, key);
  const attempt = () => write({ "Idempotency-Key": key });
  const made = await attempt().catch((error: unknown) => (isTransient(error) ? attempt() : Promise.reject(error)));
  unanswered.delete(request);
  return made;
}

/** An answer's body. Failures have been thrown by then. */
export async function body<T>(answer: Promise<{ data?: T }>): Promise<T> {
  return (await answer).data as T;
}

export function isTransient(error: unknown): boolean {
  return error instanceof ApiError && (error.status === undefined || error.status >= 500 || error.status === 429);
}

export function isNotFound(error: unknown): boolean {
  return error instanceof ApiError && error.status === 404;
}

export function needsToken(error: unknown): boolean {
  return error instanceof ApiError && error.status === 401;
}

export function fieldErrors(error: unknown): FieldError[] | undefined {
  return error instanceof ApiError && error.errors.length > 0 ? error.errors : undefined;
}

export function isConflict(error: unknown): boolean {
  return error instanceof ApiError && error.status === 409;
}
