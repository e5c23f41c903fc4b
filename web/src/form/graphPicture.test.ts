import { expect, test } from "vitest";
import { pictureOf, withPicture } from "./graphPicture";

test("a picture takes the place of the first image, and keeps its format and size", () => {
  const points = { name: "points", gridPoints: 9, width: 8, height: 6 };
  const mask = { name: "mask", pattern: "uniform", value: [1] };
  const frame = { name: "camera", format: "NV12", width: 8, height: 6 };

  const spec = withPicture({ inputs: [points, mask, { ...frame, pattern: "shapes", seed: 5 }], clusters: 2 }, "f");

  expect(spec).toEqual({ inputs: [points, mask, { ...frame, file: "f" }], clusters: 2 });
  expect(pictureOf(spec)).toBe("f");
});

test("a picture can come before the graph", () => {
  expect(withPicture(undefined, "f")).toEqual({ inputs: [{ name: "frame", file: "f" }] });
});
