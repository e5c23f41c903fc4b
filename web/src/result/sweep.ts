import type { Point } from "../api/types";
import type { Line, Mark } from "../charts/plot";
import { formatValue, magnitude } from "../text/quantities";
import { midSentence, pathTitle } from "../text/words";

export interface SweptValue {
  /** Tells values apart, also in a URL. */
  key: string;
  label: string;
  /** The place along the axis: the value's magnitude, or its rank where the axis is not numeric. */
  at: number;
}

/** One swept path, with the values that the points so far have for it. */
export interface Dimension {
  path: string;
  title: string;
  format?: string;
  numeric: boolean;
  /** Paths that move together have the same number. */
  axis: number;
  values: Map<string, SweptValue>;
}

function keyOf(value: unknown): string {
  return typeof value === "string" ? value : JSON.stringify(value ?? null);
}

export function valueAt(point: Point, { path, values }: Dimension): SweptValue {
  return values.get(keyOf(point.params[path])) ?? { key: "", label: "–", at: Number.NaN };
}

/** `axes` is the request's sweep in array form. It orders the paths, and says which of them move together. */
export function dimensionsOf(
  points: Point[],
  axes: object[],
  formatOf: (path: string) => string | undefined,
): Dimension[] {
  const paths = new Set([...axes, ...points.map(({ params }) => params)].flatMap((map) => Object.keys(map)));
  return [...paths].map((path, position) => {
    const format = formatOf(path);
    const distinct = [...new Map(points.map(({ params }) => [keyOf(params[path]), params[path]]))];
    const numeric = distinct.every(([, value]) => magnitude(value) !== undefined);
    const values = distinct.map(([key, value], rank) => ({
      key,
      label: formatValue(value, format),
      at: numeric ? (magnitude(value) ?? rank) : rank,
    }));
    const axis = axes.findIndex((map) => path in map);
    return {
      path,
      title: pathTitle(path),
      format,
      numeric,
      axis: axis < 0 ? position : axis,
      values: new Map(values.sort((a, b) => a.at - b.at).map((value) => [value.key, value])),
    };
  });
}

/** What to plot against until the reader chooses: a size, or else the numeric path with the most values. */
export function defaultAcross(dimensions: Dimension[]): Dimension | undefined {
  const rank = ({ numeric, format, values }: Dimension) =>
    values.size < 2 ? 0 : numeric ? (format === "size" ? 3 : 2) : 1;
  return dimensions.toSorted((a, b) => rank(b) - rank(a) || b.values.size - a.values.size)[0];
}

/** A point's values in words, as "ring · nodes 64". A bare number would not say what it counts. */
export function describe(point: Point, dimensions: Dimension[]): string {
  return dimensions
    .map((dimension) => {
      const { label } = valueAt(point, dimension);
      const speaks = dimension.numeric ? /\d\s*[^\d\s.,]/.test(label) : label !== "true" && label !== "false";
      return speaks ? label : `${midSentence(dimension.title)} ${label}`;
    })
    .join(" · ");
}

/** One line for each combination of the `others`. Points without the metric are left out. */
export function linesOf(points: Point[], metric: string, across: Dimension, others: Dimension[]): Line[] {
  const lines = new Map<string, { name: string; marks: Mark[] }>();
  for (const point of points) {
    const y = point.metrics?.[metric];
    if (y === undefined) continue;
    const key = JSON.stringify(others.map((dimension) => valueAt(point, dimension).key));
    const line = lines.get(key) ?? { name: describe(point, others), marks: [] };
    line.marks.push({ id: point.index, x: valueAt(point, across).at, y });
    lines.set(key, line);
  }
  return [...lines.values()].map(({ name, marks }) => ({ name, marks: marks.sort((a, b) => a.x - b.x) }));
}
