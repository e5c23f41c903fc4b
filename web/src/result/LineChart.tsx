import { ChartCard } from "../charts/ChartCard";
import type { Plot } from "../charts/plot";
import { scaleOf } from "../charts/scale";
import { humanise, midSentence } from "../text/words";
import { useView } from "../ui/hooks";
import { bandNote, bandOf } from "./band";
import type { SweepProps } from "./chart";
import { AxisChoice, LogToggle, Pins, wantsLog } from "./controls";
import { axisOf, defaultAcross, describePins, linesOf, othersOf, pinned } from "./sweep";

/** Lines over a numeric path, or bars over names. */
export function LineChart({ points, dimensions, metric, limits, menus, card }: SweepProps) {
  const [view] = useView();
  const across = dimensions.find(({ path }) => path === view.get("x")) ?? defaultAcross(dimensions);
  if (!across) return null;
  const others = othersOf(points, dimensions, [across]);
  const name = humanise(metric.name);
  const lines = linesOf(pinned(points, others, view), across, others, (point) => ({
    id: point.index,
    y: point.metrics[metric.name],
    band: bandOf(point, metric),
  }));
  const positive = lines.every(({ marks }) => marks.every(({ y }) => y > 0));
  const plot: Plot = {
    type: "plot",
    x: axisOf(across, wantsLog(view, "x", true)),
    // A bar's length should stand for its value, so bars start on a linear scale.
    y: scaleOf(name, metric.unit, positive && wantsLog(view, "y", across.numeric)),
    lines: lines.map((line) => ({ ...line, name: line.name || name })),
    rules: limits,
  };

  const controls = (
    <>
      {menus}
      <AxisChoice label="Across" setting="x" chosen={across} among={dimensions} />
      <Pins dimensions={others} />
      <div className="toolbar">
        {across.numeric && <LogToggle axis="x" log={plot.x.log} possible={axisOf(across).log} />}
        <LogToggle axis="y" log={plot.y.log} possible={positive} />
      </div>
    </>
  );
  return (
    <ChartCard
      title={`${name} by ${midSentence(across.title)}`}
      figure={plot}
      controls={controls}
      narrowed={describePins(others, view)}
      {...card}
    >
      <p className="hint">
        {metric.description} {humanise(metric.better)} is better. Click a point to see why it came out as it did.
        {bandNote(lines)}
      </p>
    </ChartCard>
  );
}
