import { expect, test } from "vitest";
import { roundValuesWithin, scaleOf } from "./scale";

test("an axis of prices is ticked at round ones", () => {
  expect(roundValuesWithin(13_478_400, 28_313_600)).toEqual([15e6, 20e6, 25e6]);
  expect(roundValuesWithin(4000, 6000)).toEqual([4000, 4500, 5000, 5500, 6000]);
  expect(roundValuesWithin(7, 7)).toEqual([7]);
});

test("zero has no unit on an axis whose unit changes", () => {
  expect([0, 2e6].map(scaleOf("Time", "us", false).tick)).toEqual(["0", "2 s"]);
});
