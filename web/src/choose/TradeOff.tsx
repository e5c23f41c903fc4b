import type { Decision, Job, Point, Result } from "../api/types";
import { ChartCard } from "../charts/ChartCard";
import { lineLimit, type Plot } from "../charts/plot";
import { roundValuesWithin, scaleOf, spansDecades } from "../charts/scale";
import { jobTitle } from "../jobs/badges";
import { bandNote, bandOf } from "../result/band";
import { captionOf } from "../result/controls";
import { limitsOf } from "../result/requirements";
import { type Dimension, describe, linesOf, single, valueAt } from "../result/sweep";
import { formatMetric } from "../text/quantities";
import { humanise, midSentence } from "../text/words";

interface Props {
  job: Job;
  result: Result;
  decision: Decision;
  dimensions: Dimension[];
  selected?: number;
  onSelect: (index: number) => void;
}

/** Every point by the goal's two measures, with a line through those that nothing beats on both. */
export function TradeOff({
  job,
  result,
  decision: { objective, against, frontier, per },
  dimensions,
  ...chart
}: Props) {
  const { points, metrics } = result;
  const [level, swept, second] = [
    metrics[objective],
    dimensions.find(({ path }) => path === objective),
    metrics[against ?? ""],
  ];
  if (!second || points.length < 2) return null;
  const xOf = (point: Point) => (swept ? valueAt(point, swept).at : point.metrics[objective]);
  const labelOf = (point: Point) =>
    swept ? valueAt(point, swept).label : formatMetric(xOf(point) ?? 0, level?.unit ?? "");
  const placed = points.filter((point) => xOf(point) !== undefined && point.metrics[second.name] !== undefined);
  const markOf = (point: Point) => ({
    id: point.index,
    x: xOf(point) ?? 0,
    y: point.metrics[second.name] ?? 0,
    band: bandOf(point, second),
  });
  const family = dimensions.filter(({ numeric, values }) => !numeric && values.size < lineLimit).slice(0, 1);
  const groups = dimensions.filter(({ path }) => per.includes(path));
  const unbeaten = new Set(frontier.map(({ index }) => index));
  const fronts = linesOf(
    placed.filter(({ index }) => unbeaten.has(index)),
    single,
    groups,
    markOf,
  );
  const title = swept?.title ?? humanise(objective);
  const ticks = [...new Map(placed.map((point) => [markOf(point).x, labelOf(point)]))]
    .map(([at, label]) => ({ at, label }))
    .sort((a, b) => a.at - b.at);
  const log = spansDecades(ticks.map(({ at }) => at));
  const round =
    level && !log
      ? roundValuesWithin(ticks[0]?.at ?? 0, ticks.at(-1)?.at ?? 0).map((at) => ({
          at,
          label: formatMetric(at, level.unit),
        }))
      : undefined;
  const figure: Plot = {
    type: "plot",
    x: { title, ticks, round, numeric: true, log },
    y: scaleOf(humanise(second.name), second.unit, spansDecades(placed.map((point) => markOf(point).y))),
    lines: [
      ...linesOf(placed, single, family, markOf).map((line) => ({ ...line, name: line.name || "Points", loose: true })),
      ...fronts.map((line) => ({ ...line, name: `Unbeaten ${line.name}`.trim(), guide: true, colour: -1 })),
    ],
    rules: [
      ...limitsOf(job, second),
      ...(level ? limitsOf(job, level) : []).map((rule) => ({ ...rule, axis: "x" as const })),
    ],
  };
  const chosen = placed.find(({ index }) => index === chart.selected);
  return (
    <ChartCard
      title={`${humanise(second.name)} against ${midSentence(title)}`}
      subject={jobTitle(job)}
      caption={captionOf(job, result)}
      figure={figure}
      {...chart}
    >
      <p className="hint">
        The thin line joins the points that nothing beats on both.{" "}
        {chosen && `The large mark is ${describe(chosen, dimensions)}.`}
        {bandNote(figure.lines)}
      </p>
    </ChartCard>
  );
}
