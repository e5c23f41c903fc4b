import { useQueries } from "@tanstack/react-query";
import { pointQuery } from "../../api/results";
import type { Point } from "../../api/types";
import { ChartCard } from "../../charts/ChartCard";
import { type Line, lineLimit, type Plot } from "../../charts/plot";
import { scaleOf } from "../../charts/scale";
import { formatNumber } from "../../text/quantities";
import { humanise } from "../../text/words";
import { useView } from "../../ui/hooks";
import type { JobSweepProps, Metric } from "../chart";
import { AxisChoice, Pins } from "../controls";
import { defaultAcross, describePins, linesOf, othersOf, pinned } from "../sweep";
import { roofOver } from "./roof";

/** A rate of arithmetic and a rate of bytes, whose quotient is the arithmetic intensity. */
function rooflineMetrics(metrics: Metric[]) {
  const [operations, bytes] = ["Gop/s", "GB/s"].map((unit) => metrics.find((metric) => metric.unit === unit));
  return operations && bytes && { operations: operations.name, bytes: bytes.name };
}

export function suitsRoofline(points: Point[], metrics: Metric[]): boolean {
  const rates = rooflineMetrics(metrics);
  return !!rates && points.some((point) => Object.values(rates).every((name) => point.metrics[name]));
}

export function RooflineChart({ jobId, points, dimensions, metrics, menus, card }: JobSweepProps) {
  const [view] = useView();
  const { operations = "", bytes = "" } = rooflineMetrics(metrics) ?? {};
  const across = dimensions.find(({ path }) => path === view.get("x")) ?? defaultAcross(dimensions);
  const others = across ? othersOf(points, dimensions, [across]) : [];
  const lines = !across
    ? []
    : linesOf(pinned(points, others, view), across, others, ({ index, metrics: values }) => {
        const x = Number(((values?.[operations] ?? 0) / (values?.[bytes] ?? 0)).toPrecision(9));
        return { id: index, x, y: Number.isFinite(x) && x > 0 ? values?.[operations] : undefined };
      });

  // A point's physical bound says how far above it the roof is.
  const ends = lines
    .slice(0, lineLimit / 2)
    .map(({ marks }) => marks.filter((_, i) => i === 0 || i === marks.length - 1));
  const details = useQueries({ queries: ends.flat().map(({ id }) => pointQuery(jobId, id)) });
  const roofs = ends.flatMap((marks, colour): Line[] => {
    const [first, last] = marks.flatMap((mark) => {
      const bound = details.find(({ data }) => data?.index === mark.id)?.data?.bound;
      return bound ? [{ ...mark, y: mark.y * bound.ratio }] : [];
    });
    return first && last
      ? [{ name: `${lines[colour]?.name} peak`.trim(), marks: roofOver(first, last), colour, guide: true }]
      : [];
  });
  if (!across) return null;

  const intensities = [...new Set(lines.flatMap(({ marks }) => marks.map(({ x }) => x)))].sort((a, b) => a - b);
  const ticks = intensities.map((at) => ({ at, label: formatNumber(at) }));
  const plot: Plot = {
    type: "plot",
    x: { title: "Operations a byte", ticks, numeric: true, log: true },
    y: scaleOf(humanise(operations), "Gop/s", true),
    lines: [...lines, ...roofs],
  };
  const controls = (
    <>
      {menus}
      <AxisChoice label="Along" setting="x" chosen={across} among={dimensions} />
      <Pins dimensions={others} />
    </>
  );
  return (
    <ChartCard title="Roofline" figure={plot} controls={controls} narrowed={describePins(others, view)} {...card}>
      {roofs.length > 0 && (
        <p className="hint">
          Thin lines are the peaks of memory and arithmetic. Click a point to see what kept it below them.
        </p>
      )}
    </ChartCard>
  );
}
