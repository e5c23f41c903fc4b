import { expect, test } from "vitest";
import { purchaseRequest, specOf } from "./purchase";

test("a swept workload is taken at its last point", () => {
  const sweep = { machine: ["a"], "spec.steps.0.bytes": { from: 1, to: "1 MiB" }, "spec.nodes": [2, 4] };
  expect(specOf({ spec: { steps: [{ type: "halo" }] }, sweep })).toEqual({
    steps: [{ type: "halo", bytes: "1 MiB" }],
    nodes: 4,
  });
});

test("each machine moves together with its prices", () => {
  const offers = [
    { machine: "a", prices: { node: 5, cable: 1 } },
    { machine: "b", prices: { node: 7 } },
  ];
  expect(purchaseRequest({}, offers, "quickest", 100)).toMatchObject({
    sweep: [{ machine: ["a", "b"], "overrides.prices.node": [5, 7], "overrides.prices.cable": [1, 0] }],
    goal: { minimize: "time" },
    require: { price: { max: 100 } },
  });
});
