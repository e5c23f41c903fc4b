import type { JsonObject } from "../schema/json";

/**
 * A first launch for a pasted kernel, for its author to correct: about a million work-items, a buffer's element for
 * each, and the side of that range for every whole number.
 */
export function guessLaunch(source: string): JsonObject {
  const code = source.replace(/\/\/.*|\/\*[\s\S]*?\*\//g, " ");
  const used = [...code.matchAll(/get_(?:global|group|local)_id\s*\(\s*([0-2])/g)].map(([, axis]) => Number(axis));
  const dimensions = 1 + Math.max(0, ...used);
  const [side = 1, group = 1] =
    [
      [2 ** 20, 256],
      [1024, 16],
      [128, 4],
    ][dimensions - 1] ?? [];
  const parameters = /kernel\b[^{;]*?\bvoid\s+\w+\s*\(([^)]*)\)/.exec(code)?.[1]?.split(",") ?? [];
  const argumentFor = (parameter: string) => {
    if (/[*[]/.test(parameter))
      return { elements: /\b_*local\b/.test(parameter) ? group ** dimensions : side ** dimensions };
    return { value: /\b(float|double|half)/.test(parameter) ? 1 : side };
  };
  return {
    benchmark: "custom",
    source,
    globalSize: Array(dimensions).fill(side),
    localSize: Array(dimensions).fill(group),
    arguments: parameters.filter((parameter) => !/^\s*(void)?\s*$/.test(parameter)).map(argumentFor),
  };
}
