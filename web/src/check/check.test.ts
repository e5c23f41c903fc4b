import { expect, test } from "vitest";
import { merged } from "../schema/json";
import { hostsOf } from "./hosts";
import { byQuantity } from "./quantities";
import { predictionRequest, scales } from "./requests";

test("a prediction has each size once, on full nodes, whatever rank counts were measured", () => {
  const measured = {
    kind: "mpi-collective",
    spec: { operation: "bcast" },
    sweep: [{ "spec.nodes": [1, 1, 2, 2], "spec.ranksPerNode": [2, 2, 24, 24], "spec.bytes": [8, 64, 8, 64] }],
  };
  expect(predictionRequest(measured, "ours@1", 64)).toMatchObject({
    machine: "ours@1",
    spec: { operation: "bcast", nodes: 64, ranksPerNode: 24 },
    sweep: [{ "spec.bytes": [8, 64] }],
  });
});

test("a second patch adds to the first, and replaces an object whose type changes", () => {
  const first = { link: { bandwidth: "1 Gb/s" }, topology: { type: "torus", dimensions: [4] } };
  expect(merged(first, { link: { latency: "1 us" }, topology: { type: "switch" }, noise: null })).toEqual({
    link: { bandwidth: "1 Gb/s", latency: "1 us" },
    topology: { type: "switch" },
    noise: null,
  });
});

test("points are told apart by the metric that has their measured value", () => {
  const measured = {
    metrics: {
      time: { name: "time", unit: "us" },
      mean: { name: "mean", unit: "us" },
      rate: { name: "rate", unit: "GB/s" },
    },
    points: [{ metrics: { time: 1, mean: 1 } }, { metrics: { time: 3, mean: 2 } }, { metrics: { rate: 9 } }],
  };
  const points = [1, 2, 9].map((value) => ({ metrics: { measured: value } }));
  expect(byQuantity(points, measured)).toEqual([
    { metric: "mean", unit: "us", points: points.slice(0, 2) },
    { metric: "rate", unit: "GB/s", points: points.slice(2) },
  ]);
});

test("a ping-pong is not offered on more nodes", () => {
  const on = (operation) => scales({ kind: "mpi-collective", spec: { operation } });
  expect(["pingpong", "allreduce"].map(on)).toEqual([false, true]);
});

test("suspects lead the hosts, each with its worst run, and a slow run's healthy partner is cleared", () => {
  const jobs = [
    { job: "good", verdict: "as-expected", hosts: ["n1", "n10"] },
    { job: "slow", verdict: "slower", slowdown: 1.3, hosts: ["n1", "n7"] },
    { job: "slowest", verdict: "slower", slowdown: 2, hosts: ["n7", "n2"] },
  ];
  expect(
    hostsOf({ jobs, suspects: [{ host: "n7" }, { host: "absent" }] }).map(({ name, standing, run }) => [
      name,
      standing,
      run?.job,
    ]),
  ).toEqual([
    ["n7", "suspect", "slowest"],
    ["absent", "suspect", undefined],
    ["n2", "doubtful", "slowest"],
    ["n1", "healthy", "slow"],
    ["n10", "healthy", "good"],
  ]);
});
