import type { Point } from "../api/types";
import type { Mark } from "../charts/plot";
import type { Metric } from "./chart";

/** A calibrated machine gives these beside its metrics: factors on the times, between which real ones should lie. */
export const bandMetrics = ["bandLow", "bandHigh"];

/** The band around a time or a rate. Other metrics, such as a price, have none. */
export function bandOf(
  { metrics }: Pick<Point, "metrics">,
  { name, unit }: Pick<Metric, "name" | "unit">,
): Mark["band"] {
  const [value, low, high] = [name, ...bandMetrics].map((key) => metrics?.[key]);
  if (value === undefined || low === undefined || high === undefined) return undefined;
  if (unit === "us") return [value * low, value * high];
  return unit.endsWith("/s") ? [value / high, value / low] : undefined;
}
