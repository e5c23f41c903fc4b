import { Link } from "react-router";
import { jobTitle, SourceBadge } from "../jobs/badges";
import { measuredAt } from "../jobs/hardware";
import { Banded } from "../result/MetricValue";
import { formatFactor } from "../text/quantities";
import { count, formatInstant, humanise } from "../text/words";
import { Card, Scroll } from "../ui/Page";
import { Verdict } from "../ui/Verdict";
import { findingOf } from "./entrants";
import type { History } from "./history";

export function TrendTable({
  history: { runs, comparison, baseline, suffix, columns, lines, steps },
}: {
  history: History;
}) {
  const { metric, verdicts, reasons } = comparison;
  const name = humanise(metric.name);
  const standingOf = (ratio: number) => (ratio > 1 === (metric.better === "lower") ? "worse" : "better");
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
  return (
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
              const column = columns[position] ?? 0;
              const other = baseline ? `baseline:${baseline}` : runs[position - 1]?.id;
              const changes = changeOf(position);
              return (
                <tr key={run.id}>
                  <td>{formatInstant(measuredAt(run))}</td>
                  <td className="words">
                    <Link to={`/jobs/${run.id}`}>{jobTitle(run)}</Link> <SourceBadge source={run.source} />
                  </td>
                  <td className="number">
                    <Banded value={lead?.values[position]} band={lead?.bands[position]} unit={metric.unit} />
                  </td>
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
  );
}
