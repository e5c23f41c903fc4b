import type { Point, Result } from "../api/types";

export interface Quantity {
  metric: string;
  unit: string;
  points: Point[];
}

/**
 * An analysis's points of one measured job, by what was measured: clpeak's job holds both arithmetic and bandwidth.
 * A point has only the number, so its metric is the one that has that number in the measured job.
 */
export function byQuantity(points: Point[], measured: Result): Quantity[] {
  let left = points;
  const candidates = Object.values(measured.metrics).map(({ name, unit }) => {
    const values = new Set(measured.points.map(({ metrics }) => metrics[name]));
    const holds = ({ metrics }: Point) => metrics.measured !== undefined && values.has(metrics.measured);
    return { metric: name, unit, holds, count: points.filter(holds).length };
  });
  // Two metrics may agree here and there, as a slowest and a mean time do. The one that explains more has first pick.
  const quantities = candidates
    .sort((a, b) => b.count - a.count)
    .map(({ metric, unit, holds }) => {
      const own = left.filter(holds);
      left = left.filter((point) => !holds(point));
      return { metric, unit, points: own };
    });
  // Points with no figures, such as those that could not be simulated, still belong in a table.
  quantities[0]?.points.push(...left);
  return quantities.filter(({ points }) => points.length > 0);
}
