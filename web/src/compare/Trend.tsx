import { Link, useNavigate } from "react-router";
import { useComparison } from "../api/comparisons";
import type { Comparison, Job } from "../api/types";
import { ChartCard } from "../charts/ChartCard";
import type { Plot } from "../charts/plot";
import { scaleOf, spansDecades } from "../charts/scale";
import { jobTitle, SourceBadge } from "../jobs/badges";
import { hardwareOf, measuredAt } from "../jobs/hardware";
import { LogToggle, Pins, useDimensions, wantsLog } from "../result/controls";
import { describe, describePins, pinned } from "../result/sweep";
import { formatFactor, formatMetric } from "../text/quantities";
import { median } from "../text/statistics";
import { count, formatInstant, formatMoments, humanise } from "../text/words";
import { Toggle } from "../ui/Choice";
import { useView } from "../ui/hooks";
import { Card, Scroll } from "../ui/Page";
import { Loaded, Notice, Warnings } from "../ui/states";
import { Verdict } from "../ui/Verdict";
import { findingOf, sample } from "./entrants";
import { MetricChoice } from "./MetricChoice";
import { spreadOf, stepsIn } from "./series";

interface Props {
  label: string;
  /** Where the label has several. */
  workload?: string;
  /** The oldest first. */
  runs: Job[];
}

/** More lines than this hide the one that changed. */
const drawnLines = 8;

/** The reference is the newest run, or a baseline that is one of this workload. */
export function Trend(props: Props) {
  const [view] = useView();
  const ids = props.runs.map(({ id }) => id);
  const baseline = view.get("baseline");
  const usual = useComparison({ jobs: ids.toReversed().join(","), sample });
  // Workloads share the page's settings, and may not share their metrics.
  const metric = usual.data?.metrics.find((name) => name === view.get("metric"));
  const reference = baseline ? [`baseline:${baseline}`] : [];
  const asked = useComparison({ jobs: [...reference, ...ids.toReversed()].join(","), metric, sample });
  const unfit = !!baseline && !!asked.data && ["incomparable", "another-task"].includes(findingOf(asked.data, 1));
  return (
    <Loaded query={unfit ? usual : asked} what="the trend">
      {(comparison) => (
        <>
          {unfit && (
            <Notice tone="warning">
              The baseline {baseline} is not of this workload: {asked.data?.reasons[1]}.
            </Notice>
          )}
          <Warnings warnings={comparison.warnings.slice(0, 3)} />
          <TrendView
            {...props}
            comparison={comparison}
            baseline={comparison.jobs.length > ids.length ? baseline : null}
          />
        </>
      )}
    </Loaded>
  );
}

function TrendView({
  label,
  workload,
  runs,
  comparison,
  baseline,
}: Props & { comparison: Comparison; baseline: string | null }) {
  const { jobs, rows, metric, verdicts, reasons } = comparison;
  const [view, changeView] = useView();
  const navigate = useNavigate();
  const dimensions = useDimensions(rows, jobs[0]?.kind);
  const name = humanise(metric.name);
  const columns = runs.map(({ id }) => jobs.findLastIndex((job) => job.id === id));
  const lines = pinned(rows, dimensions, view)
    .map((row) => {
      const values = columns.map((column) => (verdicts[column] === "incomparable" ? null : row.values[column]));
      const known = values.filter((value) => typeof value === "number");
      return { name: describe(row, dimensions) || name, values, usual: baseline ? row.values[0] : median(known) };
    })
    .toReversed()
    .sort((a, b) => spreadOf(b.values) - spreadOf(a.values));
  const steps = stepsIn(lines.map(({ values }) => values));
  const standingOf = (ratio: number) => (ratio > 1 === (metric.better === "lower") ? "worse" : "better");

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
    lines: drawn.map(({ name, values, usual }) => ({
      name,
      marks: values.flatMap((value, x) =>
        typeof value === "number" && (usual || !relative)
          ? [{ id: x, x, y: relative && usual ? value / usual : value, origin: runs[x]?.source }]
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

  const [lead] = lines;
  const changeOf = (run: number) => {
    const own = steps.filter((step) => step.run === run);
    return own.map(({ lines: moved, ratio }) => (
      <p key={ratio}>
        <Verdict verdict={standingOf(ratio)} /> {formatFactor(ratio)}
        {lines.length > 1 &&
          ` at ${moved.length} of ${count(lines.length, "point")}, such as ${lines[moved[0] ?? 0]?.name}`}
      </p>
    ));
  };
  const suffix = workload ? `: ${workload}` : "";
  return (
    <>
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
          mark to open its run.
        </p>
      </ChartCard>
      <Card title={`Runs, newest first${suffix}`}>
        <Scroll label={`Table of runs${suffix}`}>
          <table className="compact">
            <thead>
              <tr>
                <th>Measured</th>
                <th>Run</th>
                <th className="number">{lead && lead.name !== name ? `${name} at ${lead.name}` : name}</th>
                <th>Against {baseline ?? "the run before"}</th>
              </tr>
            </thead>
            <tbody>
              {[...runs.entries()].toReversed().map(([position, run]) => {
                const [column = 0, value] = [columns[position], lead?.values[position]];
                const other = baseline ? `baseline:${baseline}` : runs[position - 1]?.id;
                const changes = changeOf(position);
                return (
                  <tr key={run.id}>
                    <td>{formatInstant(measuredAt(run))}</td>
                    <td className="words">
                      <Link to={`/jobs/${run.id}`}>{jobTitle(run)}</Link> <SourceBadge source={run.source} />
                    </td>
                    <td className="number">{typeof value === "number" ? formatMetric(value, metric.unit) : "–"}</td>
                    <td className="words">
                      {verdicts[column] === "incomparable" ? (
                        <p>Not drawn: {reasons[column]}</p>
                      ) : baseline ? (
                        <p>
                          <Verdict verdict={findingOf(comparison, column)} /> {reasons[column]}
                        </p>
                      ) : changes.length > 0 ? (
                        changes
                      ) : (
                        other && <p>No step</p>
                      )}
                      {other && (
                        <Link to={`/compare?${new URLSearchParams({ jobs: `${other},${run.id}` })}`}>
                          Compare the two
                        </Link>
                      )}
                    </td>
                  </tr>
                );
              })}
            </tbody>
          </table>
        </Scroll>
      </Card>
    </>
  );
}
