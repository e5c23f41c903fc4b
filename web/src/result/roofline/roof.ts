import type { Mark } from "../../charts/plot";

/**
 * The roof over a line, from the most that its two ends could reach. It rises with the intensity from the first, as
 * memory allows, until it meets the level of the last.
 */
export function roofOver(first: Mark, last: Mark): Mark[] {
  const ridge = Math.min(Math.max((first.x * last.y) / first.y, first.x), last.x);
  return [first, { ...last, x: ridge }, last];
}
