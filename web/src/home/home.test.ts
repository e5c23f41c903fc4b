import { expect, test } from "vitest";
import { guessLaunch } from "./kernelLaunch";

test("a pasted kernel gets an argument for each parameter, and a dimension for each that it reads", () => {
  const source = `// kernel void old(int a)
    __kernel void k(__global float *a, /* b, c */ __local float *tile, const int n, float scale) {
      a[get_global_id(1) * n + get_global_id(0)] = scale;
    }`;
  expect(guessLaunch(source)).toMatchObject({
    globalSize: [1024, 1024],
    arguments: [{ elements: 1024 * 1024 }, { elements: 256 }, { value: 1024 }, { value: 1 }],
  });
});
