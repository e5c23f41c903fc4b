import type { Comparison, Job } from "../api/types";
import { hardwareOf } from "../jobs/hardware";

export type Entrant = Comparison["jobs"][number];

/** The most rows that a chart draws. Verdicts and crossovers count them all. */
export const sample = 1000;

/** Runs often share a name, so each has a letter too, as a spreadsheet's columns have. */
export function letter(position: number): string {
  return (position >= 26 ? letter(Math.floor(position / 26) - 1) : "") + String.fromCharCode(65 + (position % 26));
}

export function entrantName({ name, kind, source }: Entrant, position: number): string {
  return `${letter(position)} (${source}): ${name || kind}`;
}

/** What a reader would say of a run, where the gate has only "worse" or "better". */
export function findingOf({ verdicts, tallies }: Comparison, position: number): string {
  const [verdict = "", tally] = [verdicts[position], tallies[position]];
  if (tally?.otherTask) return "another-task";
  if (!tally || verdict !== "worse") return verdict;
  if (tally.worse > 0) return tally.better > 0 ? "mixed" : verdict;
  return tally.missing > 0 ? "incomplete" : verdict;
}

export function overallFinding(comparison: Comparison): string {
  const findings = comparison.jobs.map((_, position) => findingOf(comparison, position));
  const order = ["incomparable", "another-task", "worse", "mixed", "incomplete", "better"];
  return order.find((finding) => findings.includes(finding)) ?? "same";
}

/** For a chart that leaves the page: each run, with what it ran on. */
export function captionOf({ jobs }: Comparison, runs: Job[]): string {
  return jobs
    .map((entrant, position) =>
      [
        entrantName(entrant, position),
        ...runs
          .filter(({ id }) => id === entrant.id)
          .slice(0, 1)
          .map(hardwareOf),
      ]
        .filter(Boolean)
        .join(", "),
    )
    .join(" · ");
}
