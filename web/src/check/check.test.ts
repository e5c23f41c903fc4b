import { expect, test } from "vitest";
import { merged } from "../schema/json";
import { byQuantity } from "./quantities";
import { predictionRequest } from "./requests";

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
