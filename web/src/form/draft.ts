import { isObject, type JsonObject } from "../schema/json";

/** One swept path. `values` is a list or a range; `joined` moves it together with the row above. */
export interface SweepRow {
  path: string;
  values: unknown;
  joined: boolean;
}

export type Label = [key: string, value: string];

/** A request being edited. Sweep and labels are rows, which may be unfinished; the rest is as it will be sent. */
export interface Draft {
  fields: JsonObject;
  sweep: SweepRow[];
  labels: Label[];
}

/** A stored request writes out members that were never given. */
function isBlank(value: unknown): boolean {
  return value === null || (isObject(value) && Object.keys(value).length === 0);
}

export function toDraft({ sweep, labels, ...fields }: JsonObject): Draft {
  // The map form has an axis for each path, and the array form one for each map.
  const rows = [sweep]
    .flat()
    .filter(isObject)
    .flatMap((axis) =>
      Object.entries(axis).map(([path, values], i) => ({ path, values, joined: Array.isArray(sweep) && i > 0 })),
    );
  return {
    fields: Object.fromEntries(Object.entries(fields).filter(([, value]) => !isBlank(value))),
    sweep: rows,
    labels: Object.entries(isObject(labels) ? labels : {}).map(([key, value]) => [key, String(value)]),
  };
}

export function axesOf(rows: SweepRow[]): SweepRow[][] {
  const axes: SweepRow[][] = [];
  for (const row of rows) {
    const last = axes.at(-1);
    if (row.joined && last) last.push(row);
    else axes.push([row]);
  }
  return axes;
}

export function toRequest({ fields, sweep, labels }: Draft): JsonObject {
  const request: JsonObject = { ...fields, spec: fields.spec ?? {} };
  const axes = axesOf(sweep).map((axis) => Object.fromEntries(axis.map(({ path, values }) => [path, values])));
  const written = labels
    .map(([key, value]) => [key.trim(), value.trim()])
    .filter(([key, value]) => key !== "" || value !== "");
  if (axes.length > 0) request.sweep = axes;
  if (written.length > 0) request.labels = Object.fromEntries(written);
  return request;
}

/** The rows without one path. A row that moved with it does not join the axis above instead. */
export function withoutPath(rows: SweepRow[], path: string): SweepRow[] {
  return axesOf(rows).flatMap((axis) =>
    axis.filter((row) => row.path !== path).map((row, i) => ({ ...row, joined: i > 0 })),
  );
}

/** The address of the form, filled in with this request. */
export function formLink(request: unknown): string {
  return `/new?${new URLSearchParams({ request: JSON.stringify(request) })}`;
}

/** The request in a form's address, or `undefined` if that is damaged. */
export function parseRequest(text: string): JsonObject | undefined {
  try {
    const request: unknown = JSON.parse(text);
    return isObject(request) ? request : undefined;
  } catch {
    return undefined;
  }
}
