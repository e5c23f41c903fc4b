import type { Job } from "../api/types";
import { measuredAt } from "../jobs/hardware";
import { leavesOf } from "../schema/json";
import { formatValue } from "../text/quantities";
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
