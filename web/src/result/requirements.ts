import type { Job, Result } from "../api/types";
import type { Rule } from "../charts/plot";
import { isObject, member } from "../schema/json";
import { formatMetric, magnitude } from "../text/quantities";
import type { Metric } from "./chart";

/** From a quantity's bytes or seconds to a metric's unit. */
const perBaseUnit: Record<string, number> = { us: 1e6, "GB/s": 1e-9 };
const sides = { min: "at least", max: "at most" };

export function unmetOf(result: Result | undefined): number[] {
  return (member(result?.summary, "unmet") as number[] | undefined) ?? [];
}

/** The limits that a job requires of a metric, as rules for its chart. */
export function limitsOf({ request }: Job, { name, unit }: Metric): Rule[] {
  const required = member(request.require, name);
  return Object.entries(sides).flatMap(([side, words]) => {
    const written = isObject(required) ? required[side] : undefined;
    if (written === undefined || written === null) return [];
    const at = (magnitude(written) ?? Number.parseFloat(String(written))) * (perBaseUnit[unit] ?? 1);
    return [{ axis: "y" as const, at, label: `${words} ${formatMetric(at, unit)}` }];
  });
}
