import { expect, test } from "vitest";
import { findingOf } from "./entrants";
import { stepsIn } from "./history";
import { seriesOf } from "./series";

const run = (id, spec, measuredAt) => ({
  id,
  kind: "k",
  request: { spec },
  details: { measuredAt },
  createdAt: "2026-09-01",
});

test("each workload is a series, in the order of measuring, and a default is no difference", () => {
  const runs = [
    run("a", { operation: "allreduce" }, "2026-03-01"),
    run("b", { operation: "alltoall" }, "2026-03-02"),
    run("c", { operation: "allreduce", algorithm: "auto" }, "2026-03-03"),
  ];
  const series = seriesOf(runs, (_, path) => (path === "spec.algorithm" ? "auto" : undefined));
  expect(series.map(({ title, runs }) => [title, runs.map(({ id }) => id)])).toEqual([
    ["k, operation allreduce", ["a", "c"]],
    ["k, operation alltoall", ["b"]],
  ]);
});

test("a slow night is two steps, and a noisy line is none", () => {
  const [flat, slow, noisy] = [
    [10, 10, 10, 10, 10],
    [10, 10, 20, 10, 10],
    [10, 14, 9, 15, 10],
  ];
  expect(stepsIn([flat, slow, noisy, slow])).toEqual([
    { run: 2, lines: [1, 3], ratio: 2 },
    { run: 3, lines: [1, 3], ratio: 0.5 },
  ]);
  expect(stepsIn([noisy])).toEqual([]);
});

test("the gate's worse is told apart into mixed, incomplete and worse", () => {
  const of = (tally) => findingOf({ verdicts: ["worse"], tallies: [{ worse: 0, better: 0, missing: 0, ...tally }] }, 0);
  expect([{ worse: 4, better: 8 }, { missing: 1 }, { worse: 1 }, {}, { otherTask: true }].map(of)).toEqual([
    "mixed",
    "incomplete",
    "worse",
    "worse",
    "another-task",
  ]);
});
