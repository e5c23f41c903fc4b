import type { Point } from "../api/types";
import { formatBand, formatMetric } from "../text/quantities";
import { bandOf } from "./band";
import type { Metric } from "./chart";

export function MetricValue({ point, metric }: { point: Point; metric: Metric }) {
  return <Banded value={point.metrics[metric.name]} band={bandOf(point, metric)} unit={metric.unit} />;
}

/** A value, and under it its band if it is a prediction. */
export function Banded({ value, band, unit }: { value?: number | null; band?: number[]; unit: string }) {
  if (typeof value !== "number") return "–";
  return (
    <>
      {formatMetric(value, unit)}
      {!!band?.length && <p className="hint">{formatBand(band, unit)}</p>}
    </>
  );
}
