import { formatMetric, formatNumber, scalesItself } from "../text/quantities";
import type { Scale } from "./plot";

export function scaleOf(name: string, unit: string, log: boolean): Scale {
  const heading = unit ? `${name} (${unit})` : name;
  const format = (value: number) => formatMetric(value, unit);
  // Times and sizes carry a unit on each tick, since it changes along the axis.
  if (scalesItself(unit)) return { title: name, heading, log, tick: format, format };
  return { title: heading, heading, log, tick: formatNumber, format };
}

/** Whether the values are all positive, and so far apart that a linear scale would flatten the small ones. */
export function spansDecades(values: number[]): boolean {
  const low = values.reduce((a, b) => Math.min(a, b), Infinity);
  return low > 0 && values.some((value) => value > 20 * low);
}
