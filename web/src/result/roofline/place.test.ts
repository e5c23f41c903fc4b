import { expect, test } from "vitest";
import { placeOnRoofline } from "./place";

const place = { operations: 600, dramBytes: 300, throughput: 150, peakThroughput: 1000, peakBandwidth: 100 };

test("the roof rises with the bandwidth up to the ridge, and the kernel stands at its intensity", () => {
  const [kernel, roof] = placeOnRoofline(0, place)?.lines ?? [];
  expect(kernel?.marks).toEqual([{ id: 0, x: 2, y: 150 }]);
  expect(roof?.marks.map(({ x, y }) => [x, y])).toEqual([
    [0.25, 25],
    [10, 1000],
    [64, 1000],
  ]);
});

test("a kernel with no arithmetic has no place", () => {
  expect(placeOnRoofline(0, { ...place, operations: 0 })).toBeUndefined();
});
