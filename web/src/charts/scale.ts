import { formatMetric, formatNumber, scalesItself } from "../text/quantities";
import type { Scale } from "./plot";

export function scaleOf(name: string, unit: string, log: boolean): Scale {
  const heading = unit ? `${name} (${unit})` : name;
  const format = (value: number) => formatMetric(value, unit);
  // Times and sizes carry a unit on each tick, since it changes along the axis.
  if (scalesItself(unit)) return { title: name, heading, log, tick: (at) => (at === 0 ? "0" : format(at)), format };
  return { title: heading, heading, log, tick: formatNumber, format };
}

/** About five multiples of 1, 2 or 5 times a power of ten, for an axis whose own values are not round. */
export function roundValuesWithin(low: number, high: number): number[] {
  if (!(high > low)) return [low];
  const decade = 10 ** Math.floor(Math.log10((high - low) / 6));
  const step = decade * ([1, 2, 5].find((digit) => 6 * digit * decade >= high - low) ?? 10);
  const first = Math.ceil(low / step);
  return Array.from({ length: Math.floor(high / step) - first + 1 }, (_, i) => (first + i) * step);
}

/** Whether the values are all positive, and so far apart that a linear scale would flatten the small ones. */
export function spansDecades(values: number[]): boolean {
  const low = values.reduce((a, b) => Math.min(a, b), Infinity);
  return low > 0 && values.some((value) => value > 20 * low);
}
