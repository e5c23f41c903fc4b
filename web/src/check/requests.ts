import { isObject, type JsonObject, member } from "../schema/json";
import { sweepOf } from "../schema/request";
import { count } from "../text/words";

/** The address of the page that checks these measured jobs. */
export function checkLink(jobs: string[]): string {
  return `/check?jobs=${jobs.join(",")}`;
}

export function checkRequest(jobs: string[], machine: unknown, overrides?: unknown): JsonObject {
  return {
    name: `Check of ${count(jobs.length, "run")}${machine ? ` against ${machine}` : ""}`,
    kind: "check",
    machine,
    overrides,
    spec: { jobs },
  };
}

export function calibrationRequest(jobs: string[], name: string, machine: unknown, overrides?: unknown): JsonObject {
  return { name: `Calibration of ${name}`, kind: "calibration", machine, overrides, spec: { jobs, name } };
}

/** The most that a request gives a field of its spec, there or in its sweep; 0 if it has no such count. */
export function largest(request: JsonObject, field: string): number {
  const values = [member(request.spec, field), ...sweepOf(request).flatMap((axis) => axis[`spec.${field}`])];
  return values.reduce<number>((most, value) => (typeof value === "number" ? Math.max(most, value) : most), 0);
}

const betweenTwoRanks = ["pingpong", "fetch", "stream", "bistream"];

/** Whether more nodes would have any part in a workload. */
export function scales(request: JsonObject): boolean {
  return request.kind === "mpi-collective" && !betweenTwoRanks.includes(String(member(request.spec, "operation")));
}

/** An axis without some of its paths. Those left keep each combination of their values once. */
function without(axis: JsonObject, paths: string[]): JsonObject[] {
  const kept = Object.entries(axis).filter(([path]) => !paths.includes(path));
  if (kept.length === Object.keys(axis).length) return [axis];
  const columns = kept.map(([, values]) => [values].flat());
  const rows = (columns[0] ?? []).map((_, i) => JSON.stringify(columns.map((column) => column[i])));
  const distinct: unknown[][] = [...new Set(rows)].map((row) => JSON.parse(row));
  return kept.length === 0 ? [] : [Object.fromEntries(kept.map(([path], i) => [path, distinct.map((row) => row[i])]))];
}

/** A measured job's workload on so many full nodes of a machine. */
export function predictionRequest(measured: JsonObject, machine: string, nodes: number): JsonObject {
  const ranksPerNode = largest(measured, "ranksPerNode") || undefined;
  const operation = member(measured.spec, "operation") ?? measured.kind;
  return {
    name: `Prediction of ${operation} on ${nodes} nodes`,
    kind: measured.kind,
    machine,
    spec: { ...(isObject(measured.spec) && measured.spec), nodes, ranksPerNode },
    sweep: sweepOf(measured).flatMap((axis) => without(axis, ["spec.nodes", "spec.ranksPerNode"])),
  };
}
