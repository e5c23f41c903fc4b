import { Link, useNavigate } from "react-router";
import { useComparison } from "../api/comparisons";
import type { Comparison } from "../api/types";
import { ChartCard } from "../charts/ChartCard";
import type { Plot } from "../charts/plot";
import { scaleOf, spansDecades } from "../charts/scale";
import { SourceBadge } from "../jobs/badges";
import { LogToggle, Pins, useDimensions, wantsLog } from "../result/controls";
import { describe, pinned } from "../result/sweep";
import { count, formatInstant, formatMoments, humanise } from "../text/words";
import { Toggle } from "../ui/Choice";
import { useView } from "../ui/hooks";
import { Card, Scroll } from "../ui/Page";
import { Loaded, Warnings } from "../ui/states";
import { sample } from "./entrants";
import { MetricChoice } from "./MetricChoice";

/** The newest run is the reference, so the trend has its kind and its points. */
export function Trend({ label, newestFirst }: { label: string; newestFirst: string[] }) {
  const [view] = useView();
  const query = useComparison({ jobs: newestFirst.join(","), metric: view.get("metric"), sample });
  return (
    <Loaded query={query} what="the trend">
      {(comparison) => (
        <>
          <Warnings warnings={comparison.warnings.slice(0, 3)} />
          <TrendChart label={label} comparison={comparison} />
          <Runs comparison={comparison} />
        </>
      )}
    </Loaded>
  );
}

function TrendChart({ label, comparison }: { label: string; comparison: Comparison }) {
  const { jobs, rows, metric } = comparison;
  const [view, changeView] = useView();
  const navigate = useNavigate();
  const dimensions = useDimensions(rows, jobs[0]?.kind);
  const relative = view.has("relative");
  const name = humanise(metric.name);
  const oldestFirst = [...jobs.entries()].reverse();
  const lines = pinned(rows, dimensions, view).map((row) => ({
    name: describe(row, dimensions) || name,
    marks: oldestFirst.flatMap(([id, { source }], x) => {
      const y = (relative ? row.ratios : row.values)[id];
      return typeof y === "number" && comparison.verdicts[id] !== "incomparable" ? [{ id, x, y, origin: source }] : [];
    }),
  }));
  const values = lines.flatMap(({ marks }) => marks.map(({ y }) => y));
  const positive = values.every((value) => value > 0);
  const log = positive && wantsLog(view, "y", relative || spansDecades(values));
  const plot: Plot = {
    type: "plot",
    x: {
      title: "Run",
      numeric: true,
      log: false,
      ticks: formatMoments(oldestFirst.map(([, job]) => job.createdAt)).map((label, at) => ({ at, label })),
    },
    y: relative ? scaleOf(`${name} over the newest run's`, "", log) : scaleOf(name, metric.unit, log),
    lines,
  };
  const controls = (
    <>
      <MetricChoice comparison={comparison} />
      <Pins dimensions={dimensions} />
      <Toggle
        label="Relative to the newest"
        checked={relative}
        onChange={(wanted) => changeView({ relative: wanted ? "yes" : "" })}
      />
      <LogToggle axis="y" log={log} possible={positive} />
    </>
  );
  return (
    <ChartCard
      title={`${name} over ${count(jobs.length, "run")}`}
      subject={label}
      caption={[...new Set(jobs.map(({ source }) => source))].join(" and ")}
      figure={plot}
      controls={controls}
      onSelect={(position) => navigate(`/jobs/${jobs[position]?.id}`)}
    >
      <p className="hint">
        {humanise(metric.better)} is better. Simulated runs have hollow marks. Click a mark to open its run.
      </p>
    </ChartCard>
  );
}

function Runs({ comparison: { jobs, verdicts, reasons } }: { comparison: Comparison }) {
  return (
    <Card title="Runs, newest first">
      <Scroll label="Table of runs">
        <table className="compact">
          <tbody>
            {jobs.map(({ id, name, kind, source, createdAt }, position) => {
              const before = jobs[position + 1];
              return (
                <tr key={id}>
                  <td>{formatInstant(createdAt)}</td>
                  <td className="words">
                    <Link to={`/jobs/${id}`}>{name || kind}</Link>
                    {verdicts[position] === "incomparable" && <p className="hint">Not drawn: {reasons[position]}</p>}
                  </td>
                  <td>
                    <SourceBadge source={source} />
                  </td>
                  <td>{before && <Link to={`/compare?jobs=${before.id},${id}`}>Compare with the run before</Link>}</td>
                </tr>
              );
            })}
          </tbody>
        </table>
      </Scroll>
    </Card>
  );
}
