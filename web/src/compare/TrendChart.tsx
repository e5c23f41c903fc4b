import { useNavigate } from "react-router";
import { ChartCard } from "../charts/ChartCard";
import type { Plot } from "../charts/plot";
import { scaleOf, spansDecades } from "../charts/scale";
import { hardwareOf, measuredAt } from "../jobs/hardware";
import { bandNote, bandOver } from "../result/band";
import { LogToggle, Pins, wantsLog } from "../result/controls";
import { type Dimension, describePins } from "../result/sweep";
import { formatFactor } from "../text/quantities";
import { count, formatMoments, humanise } from "../text/words";
import { Toggle } from "../ui/Choice";
import { useView } from "../ui/hooks";
import type { History } from "./history";
import { MetricChoice } from "./MetricChoice";

/** More lines than this hide the one that changed. */
const drawnLines = 8;

export function TrendChart({
  label,
  history,
  dimensions,
}: {
  label: string;
  history: History;
  dimensions: Dimension[];
}) {
  const { runs, comparison, baseline, suffix, lines, steps } = history;
  const { metric } = comparison;
  const [view, changeView] = useView();
  const navigate = useNavigate();
  const name = humanise(metric.name);
  const drawn = lines.slice(0, drawnLines);
  const all = drawn.flatMap(({ values }) => values.filter((value) => typeof value === "number"));
  const positive = all.every((value) => value > 0);
  // Beside sizes that span decades, a doubling hardly shows.
  const relative = positive && (view.has("relative") ? view.get("relative") === "yes" : spansDecades(all));
  const log = positive && wantsLog(view, "y", relative || spansDecades(all));
  const plot: Plot = {
    type: "plot",
    x: {
      title: "Measured",
      numeric: true,
      log: false,
      ticks: formatMoments(runs.map(measuredAt)).map((label, at) => ({ at, label })),
    },
    y: relative
      ? scaleOf(`${name} over ${baseline ? "the baseline's" : "its median"}`, "", log)
      : scaleOf(name, metric.unit, log),
    lines: drawn.map(({ name, values, bands, usual }) => ({
      name,
      marks: values.flatMap((value, x) =>
        typeof value === "number" && (usual || !relative)
          ? [
              {
                id: x,
                x,
                y: relative && usual ? value / usual : value,
                band: bandOver(bands[x], relative ? usual : 1),
                origin: runs[x]?.source,
              },
            ]
          : [],
      ),
    })),
    rules: steps.map(({ run, ratio }) => ({ axis: "x", at: run, label: formatFactor(ratio) })),
  };
  const controls = (
    <>
      <MetricChoice comparison={comparison} />
      <Pins dimensions={dimensions} />
      <Toggle
        label={`Relative to the ${baseline ? "baseline" : "median"}`}
        checked={relative}
        disabled={!positive}
        onChange={(wanted) => changeView({ relative: wanted ? "yes" : "no" })}
      />
      <LogToggle axis="y" log={log} possible={positive} />
    </>
  );

  return (
    <ChartCard
      title={`${name} over ${count(runs.length, "run")}${suffix}`}
      subject={label}
      caption={[...new Set(runs.flatMap((run) => [run.source, hardwareOf(run)]))]
        .filter(Boolean)
        .slice(0, 6)
        .join(" · ")}
      narrowed={describePins(dimensions, view)}
      figure={plot}
      controls={controls}
      onSelect={(run) => navigate(`/jobs/${runs[run]?.id}`)}
    >
      <p className="hint">
        {drawn.length < lines.length && `Of ${lines.length} lines, the ${drawn.length} that changed most are drawn. `}
        {humanise(metric.better)} is better. An upright line marks a step. Simulated runs have hollow marks. Click a
        mark to open its run.{bandNote(plot.lines)}
      </p>
    </ChartCard>
  );
}
