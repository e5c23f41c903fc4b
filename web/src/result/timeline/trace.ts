import type { Timeline } from "../../charts/plot";
import { scaleOf } from "../../charts/scale";
import { byName } from "../../text/words";

/** The part of the Chrome trace format that Dryrack writes: names of groups and rows, and complete spans. */
export interface TraceEvent {
  ph: string;
  name: string;
  pid: number;
  tid: number;
  ts?: number;
  dur?: number;
  args?: { name?: string };
}

const rowLimit = 32;
const spanLimit = 6000;

/** The first rows of a trace, as far in time as a chart can draw at once. `cut` is set if anything was left out. */
export function timelineOf(events: TraceEvent[]): { timeline: Timeline; cut: boolean } {
  const groups = new Map(
    events.filter(({ name }) => name === "process_name").map(({ pid, args }) => [pid, args?.name]),
  );
  const threads = events
    .filter(({ ph, name }) => ph === "M" && name === "thread_name")
    .map(({ pid, tid, args }) => ({
      tid,
      name: groups.size > 1 ? `${groups.get(pid)}: ${args?.name}` : `${args?.name}`,
    }))
    .sort((a, b) => byName(a.name, b.name));
  const kept = threads.slice(0, rowLimit);
  const rowOf = new Map(kept.map(({ tid }, row) => [tid, row]));
  const spans = events
    .flatMap(({ ph, name, tid, ts = 0, dur = 0 }) => {
      const row = rowOf.get(tid);
      return ph === "X" && row !== undefined
        ? [{ row, name, activity: activityOf(name), start: ts, end: ts + dur }]
        : [];
    })
    .sort((a, b) => a.start - b.start);
  const rows = kept.map(({ name }) => name);
  return {
    timeline: { type: "timeline", rows, time: scaleOf("Time", "us", false), spans: spans.slice(0, spanLimit) },
    cut: threads.length > rowLimit || spans.length > spanLimit,
  };
}

/** "step 12" and "step 13" are one activity. */
function activityOf(name: string): string {
  return name.replace(/\s*\b\d[\d,.]*\b/g, "").trim() || name;
}
