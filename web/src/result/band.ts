import type { Metrics, Point } from "../api/types";
import type { Line, Mark } from "../charts/plot";
import type { Metric } from "./chart";

/** A calibrated machine gives these beside its metrics: factors on the times, between which real ones should lie. */
const bandMetrics = ["bandLow", "bandHigh"];

/** The metrics that any of these points has, less the band's factors, which are shown as bands. */
export function metricsIn(points: Point[], metrics: Metrics): Metric[] {
  return Object.values(metrics).filter(
    ({ name }) => !bandMetrics.includes(name) && points.some((point) => point.metrics[name] !== undefined),
  );
}

/** The band around a time or a rate. Other metrics, such as a price, have none. */
export function bandOf(
  { metrics }: Pick<Point, "metrics">,
  { name, unit }: Pick<Metric, "name" | "unit">,
): Mark["band"] {
  const [value, low, high] = [name, ...bandMetrics].map((key) => metrics[key]);
  if (value === undefined || low === undefined || high === undefined) return undefined;
  if (unit === "us") return [value * low, value * high];
  return unit.endsWith("/s") ? [value / high, value / low] : undefined;
}

/** A band as a multiple of some other value. */
export function bandOver(
  band: readonly (number | undefined)[] | undefined,
  other: number | null | undefined,
): Mark["band"] {
  const [low, high] = band ?? [];
  return low === undefined || high === undefined || !other ? undefined : [low / other, high / other];
}

/** For the note under a chart, if any of its lines has a band. */
export function bandNote(lines: Line[]): string {
  return lines.some(({ marks }) => marks.some(({ band }) => band))
    ? " The band is where the calibration expects nine in ten real results."
    : "";
}
