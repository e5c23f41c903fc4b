import { expect, test } from "vitest";
import { bandOf } from "./band";

const metrics = { time: 10, bandwidth: 8, price: 5, bandLow: 0.5, bandHigh: 4 };

test("a time is multiplied by the band's factors, and a rate divided", () => {
  expect(bandOf({ metrics }, { name: "time", unit: "us" })).toEqual([5, 40]);
  expect(bandOf({ metrics }, { name: "bandwidth", unit: "GB/s" })).toEqual([2, 16]);
});

test("other metrics, and points with no calibration, have no band", () => {
  expect(bandOf({ metrics }, { name: "price", unit: "" })).toBeUndefined();
  expect(bandOf({ metrics: { time: 10 } }, { name: "time", unit: "us" })).toBeUndefined();
});
