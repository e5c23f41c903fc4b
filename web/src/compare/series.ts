import type { Job } from "../api/types";
import { measuredAt } from "../jobs/hardware";
import { leavesOf } from "../schema/json";
import { formatValue } from "../text/quantities";
import { median } from "../text/statistics";
import { humanise, midSentence } from "../text/words";

/** The runs of one workload, in the order in which they were measured. */
export interface Series {
  key: string;
  title: string;
  runs: Job[];
}

/** @param defaultOf the default of a kind's field, since an import writes it out and a request may not */
export function seriesOf(newestFirst: Job[], defaultOf: (kind: string, path: string) => unknown): Series[] {
  const groups = new Map<string, { kind: string; fields: string[]; runs: Job[] }>();
  for (const job of newestFirst) {
    const fields = leavesOf(job.request.spec)
      .filter(({ path, value }) => value !== null && value !== defaultOf(job.kind, ["spec", ...path].join(".")))
      .map(({ path, value }) => `${midSentence(humanise(path.join(" ")))} ${formatValue(value)}`);
    const key = [job.kind, ...fields.toSorted()].join("\n");
    const group = groups.get(key) ?? { kind: job.kind, fields, runs: [] };
    group.runs.unshift(job);
    groups.set(key, group);
  }
  return [...groups]
    .map(([key, { kind, fields, runs }]) => {
      const rivals = [...groups.values()].filter((other) => other.kind === kind);
      const own = fields.filter((field) => rivals.some((other) => !other.fields.includes(field)));
      const title = [kind, ...own.slice(0, 4).map((field) => field.slice(0, 40))].join(", ");
      return { key, title, runs: runs.toSorted((a, b) => Date.parse(measuredAt(a)) - Date.parse(measuredAt(b))) };
    })
    .sort((a, b) => b.runs.length - a.runs.length);
}

export interface Step {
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
export function spreadOf(values: (number | null | undefined)[]): number {
  const known = values.filter((value): value is number => !!value);
  return known.length > 0 ? Math.max(...known) / Math.min(...known) : 1;
}
