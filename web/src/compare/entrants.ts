import type { Comparison } from "../api/types";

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
