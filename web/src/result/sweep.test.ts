import { expect, test } from "vitest";
import { defaultAcross, dimensionsOf, linesOf, othersOf } from "./sweep";

const point = (index, nodes, bytes, time) => ({
  index,
  params: { "spec.nodes": nodes, "spec.bytes": bytes },
  metrics: time === undefined ? null : { time },
});
const points = [point(0, 4, 2048, 3), point(1, 4, 1024, 2), point(2, 8, 2048, undefined), point(3, 8, 1024, 5)];
const dimensions = dimensionsOf(points, [{ "spec.nodes": [] }, { "spec.bytes": [] }], (path) =>
  path === "spec.bytes" ? "size" : undefined,
);

test("a size goes across, with a line for each other value and no mark for a failed point", () => {
  const across = defaultAcross(dimensions);
  expect([...across.values.values()].map(({ label }) => label)).toEqual(["1 KiB", "2 KiB"]);
  expect(
    linesOf(points, across, othersOf(points, dimensions, [across]), (p) => ({ id: p.index, y: p.metrics?.time })),
  ).toEqual([
    {
      name: "nodes 4",
      marks: [
        { id: 1, x: 1024, y: 2 },
        { id: 0, x: 2048, y: 3 },
      ],
    },
    { name: "nodes 8", marks: [{ id: 3, x: 1024, y: 5 }] },
  ]);
});

test("quantities are ordered by what they mean, and names as they were swept", () => {
  const swept = (values) =>
    dimensionsOf(
      values.map((v, index) => ({ index, params: { v } })),
      [],
      () => undefined,
    )[0];
  expect([...swept(["20 GB/s", "100 Gb/s"]).values.keys()]).toEqual(["100 Gb/s", "20 GB/s"]);
  expect([...swept(["tree", "ring"]).values.keys()]).toEqual(["tree", "ring"]);
});

test("machines that each have a price are bars, and no line along the price", () => {
  const offers = [5, 7].map((price, i) => ({ params: { machine: `m${i}`, price } }));
  expect(defaultAcross(dimensionsOf(offers, [{ machine: [], price: [] }], () => undefined)).path).toBe("machine");
});
