import type { Comparison, Job } from "../api/types";
import { type Dimension, describe } from "../result/sweep";
import { median } from "../text/statistics";
import { humanise } from "../text/words";

export interface Followed {
  /** The oldest first. */
  runs: Job[];
  comparison: Comparison;
  /** Its name, if it is the comparison's reference. */
  baseline?: string;
  /** For titles, where the label has several workloads. */
  suffix: string;
}

export type History = ReturnType<typeof historyOf>;

/** Each of these rows as a line through the runs, those that changed most first, and the steps in them. */
export function historyOf(followed: Followed, rows: Comparison["rows"], dimensions: Dimension[]) {
  const { jobs, metric, verdicts } = followed.comparison;
  const columns = followed.runs.map(({ id }) => jobs.findLastIndex((job) => job.id === id));
  const lines = rows
    .map((row) => {
      const values = columns.map((column) => (verdicts[column] === "incomparable" ? null : row.values[column]));
      return {
        name: describe(row, dimensions) || humanise(metric.name),
        values,
        bands: columns.map((column) => row.bands[column]),
        usual: followed.baseline ? row.values[0] : median(values.filter((value) => typeof value === "number")),
      };
    })
    .toReversed()
    .sort((a, b) => spreadOf([b.usual, ...b.values]) - spreadOf([a.usual, ...a.values]));
  return { ...followed, columns, lines, steps: stepsIn(lines.map(({ values }) => values)) };
}

interface Step {
  /** The run that differs from the one before it. */
  run: number;
  /** The lines that moved together. */
  lines: number[];
  /** The median of their ratios. */
  ratio: number;
}

const leastStep = Math.log(1.1);
/** A step is this many times a line's usual move from run to run. */
const overNoise = 4;

/**
 * Where lines jump. One line alone may be noise, so among several at least two must move the same way.
 *
 * @param lines each with a value for each run, in order, or null
 */
export function stepsIn(lines: (number | null | undefined)[][]): Step[] {
  const jumps = lines.map((values) => {
    const moves = values.map((value, run) => {
      const before = values[run - 1];
      return value && before ? Math.log(value / before) : undefined;
    });
    const sizes = moves.flatMap((move) => (move === undefined ? [] : [Math.abs(move)])).sort((a, b) => a - b);
    // A bad night makes two large moves, which are no part of the noise.
    const least = Math.max(leastStep, overNoise * median(sizes.slice(0, -2)));
    return moves.map((move = 0) => (Math.abs(move) > least ? move : 0));
  });
  return (lines[0] ?? []).flatMap((_, run) =>
    [1, -1].flatMap((sign) => {
      const moved = [...jumps.keys()].filter((line) => Math.sign(jumps[line]?.[run] ?? 0) === sign);
      const ratio = Math.exp(median(moved.map((line) => jumps[line]?.[run] ?? 0)));
      return moved.length >= (lines.length > 3 ? 2 : 1) ? [{ run, lines: moved, ratio }] : [];
    }),
  );
}

/** The largest of a line's values over its least. */
function spreadOf(values: (number | null | undefined)[]): number {
  const known = values.filter((value): value is number => !!value);
  return known.length > 0 ? Math.max(...known) / Math.min(...known) : 1;
}
