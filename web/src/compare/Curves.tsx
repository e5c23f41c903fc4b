import type { Comparison, Job } from "../api/types";
import { ChartCard } from "../charts/ChartCard";
import { type Line, lineLimit, type Plot, type Rule } from "../charts/plot";
import { scaleOf } from "../charts/scale";
import { bandNote, bandOver } from "../result/band";
import { AxisChoice, LogToggle, Pins, useDimensions, wantsLog } from "../result/controls";
import { matrixOf } from "../result/matrix/HeatMapChart";
import { axisOf, defaultAcross, describe, describePins, linesOf, othersOf, pinned, single } from "../result/sweep";
import { formatValue } from "../text/quantities";
import { humanise } from "../text/words";
import { useView } from "../ui/hooks";
import { Card } from "../ui/Page";
import { Notice } from "../ui/states";
import { captionOf, entrantName, letter } from "./entrants";
import { Matrices } from "./Matrices";

/** More crossovers than this would hide the curves. They are all listed. */
const ruleLimit = 6;

/** The runs' curves overlaid, their ratios to the reference, and where they change places. */
export function Curves({ comparison, runs }: { comparison: Comparison; runs: Job[] }) {
  const { jobs, rows, metric } = comparison;
  const [view] = useView();
  const dimensions = useDimensions(rows, jobs[0]?.kind);
  if (matrixOf(dimensions))
    return <Matrices caption={captionOf(comparison, runs)} comparison={comparison} dimensions={dimensions} />;

  const across = dimensions.find(({ path }) => path === view.get("x")) ?? defaultAcross(dimensions) ?? single;
  const others = othersOf(rows, dimensions, [across]);
  // Where there are more lines than a chart draws, it keeps those of every run in the families that differ most.
  const families = linesOf(pinned(rows, others, view), across, others, (row) => ({
    id: -1,
    y: Math.max(...row.ratios.map((ratio) => Math.abs(Math.log(ratio || 1)))),
  }))
    .map(({ name, marks }) => ({ name, change: Math.max(...marks.map(({ y }) => y)) }))
    .sort((a, b) => b.change - a.change);
  const drawn = new Set(families.slice(0, Math.max(1, Math.floor(lineLimit / jobs.length))).map(({ name }) => name));
  const shown = pinned(rows, others, view).filter((row) => drawn.has(describe(row, others)));

  const linesIn = (column: "values" | "ratios"): Line[] =>
    jobs.flatMap((job, position) => {
      if (comparison.verdicts[position] === "incomparable") return [];
      const lines = linesOf(shown, across, others, (row) => ({
        id: -1,
        y: row[column][position],
        band: bandOver(row.bands[position], column === "ratios" ? row.values[0] : 1),
      }));
      return lines.map(({ name, marks }, i) => ({
        name: lines.length > 1 ? `${letter(position)} (${job.source}): ${name}` : entrantName(job, position),
        marks,
        origin: job.source,
        colour: position * lines.length + i,
      }));
    });
  const values = linesIn("values");
  // The reference lies at 1, and is worth drawing only for its band.
  const ratios = linesIn("ratios").filter(
    ({ name, marks }) => !name.startsWith(`${letter(0)} `) || marks.some(({ band }) => band),
  );
  const positive = values.every(({ marks }) => marks.every(({ y }) => y > 0));

  const crossovers = pinned(comparison.crossovers, others, view).map((crossover) => {
    const dimension = dimensions.find(({ path }) => path === crossover.path);
    const where = describe(
      crossover,
      dimensions.filter(({ path }) => path in crossover.params),
    );
    const swept = (at: number) =>
      [...(dimension?.values.values() ?? [])].find((value) => value.at === at)?.label ??
      formatValue(at, dimension?.format);
    return {
      ...crossover,
      title: dimension?.title,
      where,
      range: crossover.between.map(swept).join(" and "),
      label: formatValue(crossover.at, dimension?.format),
    };
  });
  const rules = crossovers
    .filter(({ path }) => path === across.path)
    .slice(0, ruleLimit)
    .map(
      ({ at, betterBelow, betterAbove }): Rule => ({
        axis: "x",
        at,
        label: `${letter(betterBelow)}|${letter(betterAbove)}`,
      }),
    );

  const name = humanise(metric.name);
  const x = axisOf(across, wantsLog(view, "x", true));
  const log = positive && wantsLog(view, "y", across.numeric);
  const plot: Plot = { type: "plot", x, y: scaleOf(name, metric.unit, log), lines: values, rules };
  const ratioPlot: Plot = {
    ...plot,
    y: scaleOf(`${name} over A's`, "", log),
    lines: ratios,
    rules: [...rules, { axis: "y", at: 1, label: "A" }],
  };
  const card = { subject: "Comparison", caption: captionOf(comparison, runs), narrowed: describePins(others, view) };

  return (
    <>
      <div className="toolbar">
        <AxisChoice label="Across" setting="x" chosen={across} among={dimensions} />
        <Pins dimensions={others} />
        {across.numeric && <LogToggle axis="x" log={x.log} possible={axisOf(across).log} />}
        <LogToggle axis="y" log={log} possible={positive} />
      </div>
      {drawn.size < families.length && (
        <Notice tone="warning">
          Of {families.length} curves a run, the {drawn.size} that differ most are drawn. Choose one value in a menu
          above to see the others.
        </Notice>
      )}
      <div className="halves">
        <ChartCard title={name} figure={plot} {...card}>
          <p className="hint">
            {humanise(metric.better)} is better.{" "}
            {across.numeric
              ? "Simulated runs are dashed, with hollow marks; measured ones are solid, and imported ones dotted."
              : "Simulated runs are hatched."}
            {bandNote(values)}
            {rows.length < comparison.totalRows &&
              ` ${rows.length} of ${comparison.totalRows} rows are drawn; the verdicts count them all.`}
          </p>
        </ChartCard>
        <ChartCard title="Ratio to the reference" figure={ratioPlot} {...card}>
          <p className="hint">
            {metric.better === "lower" ? "Below" : "Above"} 1 is better than A.{" "}
            {rules.length > 0 && "An upright line marks a crossover."}
          </p>
        </ChartCard>
      </div>
      {crossovers.length > 0 && (
        <Card title="Crossovers">
          <ul className="plain">
            {[...crossovers.entries()].map(([position, { title, label, range, where, betterBelow, betterAbove }]) => (
              <li key={position}>
                <strong>
                  {title} near {label}
                </strong>
                {where && ` (${where})`}: {letter(betterBelow)} is better below, and {letter(betterAbove)} above.{" "}
                <span className="hint">Interpolated between {range}.</span>
              </li>
            ))}
          </ul>
        </Card>
      )}
    </>
  );
}
