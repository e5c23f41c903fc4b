import type { Point } from "../api/types";
import type { Line, Mark, Plot, Tick } from "../charts/plot";
import { formatValue, magnitude } from "../text/quantities";
import { midSentence, pathTitle } from "../text/words";

/** A point of a job, or a row of a comparison. */
export type Placed = Pick<Point, "params">;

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
  /** Whether it moves in step with the machine, as a price does, so that a line along it would join unlike things. */
  ofMachine?: boolean;
  values: Map<string, SweptValue>;
}

/** Stands in where nothing is swept, so that the one point still has a place on an axis. */
export const single: Dimension = {
  path: "",
  title: "",
  numeric: false,
  values: new Map([["null", { key: "null", label: "", at: 0 }]]),
};

function keyOf(value: unknown): string {
  return typeof value === "string" ? value : JSON.stringify(value ?? null);
}

export function valueAt(point: Placed, { path, values }: Dimension): SweptValue {
  return values.get(keyOf(point.params[path])) ?? { key: "", label: "–", at: Number.NaN };
}

/** `axes` is the request's sweep in array form. It orders the paths. */
export function dimensionsOf(
  points: Placed[],
  axes: object[],
  formatOf: (path: string) => string | undefined,
): Dimension[] {
  const paths = new Set([...axes, ...points.map(({ params }) => params)].flatMap((map) => Object.keys(map)));
  return [...paths].map((path) => {
    const format = formatOf(path);
    const distinct = [...new Map(points.map(({ params }) => [keyOf(params[path]), params[path]]))];
    const numeric = distinct.every(([, value]) => magnitude(value) !== undefined);
    const values = distinct.map(([key, value], rank) => ({
      key,
      label: typeof value === "boolean" ? (value ? "on" : "off") : formatValue(value, format),
      at: numeric ? (magnitude(value) ?? rank) : rank,
    }));
    return {
      path,
      title: pathTitle(path),
      format,
      numeric,
      ofMachine: path !== "machine" && axes.some((axis) => path in axis && "machine" in axis),
      values: new Map(values.sort((a, b) => a.at - b.at).map((value) => [value.key, value])),
    };
  });
}

/** What to plot against until the reader chooses: a size, or else the numeric path with the most values. */
export function defaultAcross(dimensions: Dimension[]): Dimension | undefined {
  const rank = ({ numeric, format, values, ofMachine }: Dimension) =>
    values.size < 2 || ofMachine ? 0 : numeric ? (format === "size" ? 3 : 2) : 1;
  return dimensions.toSorted((a, b) => rank(b) - rank(a) || b.values.size - a.values.size)[0];
}

/** A point's values in words, as "ring · nodes 64". A bare number would not say what it counts. */
export function describe(point: Placed, dimensions: Dimension[]): string {
  return dimensions
    .map((dimension) => {
      const { label } = valueAt(point, dimension);
      const speaks = dimension.numeric ? /\d\s*[^\d\s.,]/.test(label) : label !== "on" && label !== "off";
      return speaks ? label : `${midSentence(dimension.title)} ${label}`;
    })
    .join(" · ");
}

/** The dimensions that need lines of their own: those in which two points at the same place `along` can differ. */
export function othersOf(points: Placed[], dimensions: Dimension[], along: Dimension[]): Dimension[] {
  const places = (of: Dimension[]) => new Set(points.map((point) => placeOf(point, of))).size;
  const alone = places(along);
  return dimensions.filter((dimension) => !along.includes(dimension) && places([...along, dimension]) > alone);
}

function placeOf(point: Placed, dimensions: Dimension[]): string {
  return JSON.stringify(dimensions.map((dimension) => valueAt(point, dimension).key));
}

/** A path among a view's settings keeps only the points with that value. */
export function pinned<T extends Placed>(points: T[], dimensions: Dimension[], view: URLSearchParams): T[] {
  const pins = dimensions.filter(({ path, values }) => values.has(view.get(path) ?? ""));
  return points.filter((point) => pins.every((pin) => valueAt(point, pin).key === view.get(pin.path)));
}

export function axisOf(dimension: Dimension, wantsLog = true): Plot["x"] {
  const { title, values, numeric } = dimension;
  const ticks = [...values.values()];
  const log = wantsLog && numeric && ticks.every(({ at }) => at > 0);
  return { title, ticks, numeric, log, round: log && ticks.length > 40 ? powersWithin(dimension) : undefined };
}

/** Powers of two for sizes and of ten for other plain numbers, if the values span several. */
function powersWithin({ values, format }: Dimension): Tick[] | undefined {
  const all = [...values.values()];
  if (!all.every(({ key, at }) => Number(key) === at)) return undefined;
  const base = format === "size" ? 2 : 10;
  const powers = Array.from({ length: 64 }, (_, i) => base ** i).filter(
    (at) => at >= (all[0]?.at ?? 0) && at <= (all.at(-1)?.at ?? 0),
  );
  return powers.length < 3 ? undefined : powers.map((at) => ({ at, label: formatValue(at, format) }));
}

/** One line for each combination of the `others`. A point whose mark has no `y` is left out. */
export function linesOf<T extends Placed>(
  points: T[],
  across: Dimension,
  others: Dimension[],
  markOf: (point: T) => Omit<Mark, "x" | "y"> & { x?: number; y?: number | null },
): Line[] {
  const lines = new Map<string, { name: string; marks: Mark[] }>();
  for (const point of points) {
    const mark = markOf(point);
    if (typeof mark.y !== "number") continue;
    const key = placeOf(point, others);
    const line = lines.get(key) ?? { name: describe(point, others), marks: [] };
    line.marks.push({ x: valueAt(point, across).at, ...mark, y: mark.y });
    lines.set(key, line);
  }
  return [...lines.values()].map(({ name, marks }) => ({ name, marks: marks.sort((a, b) => a.x - b.x) }));
}

/** The values that a view keeps, in words. */
export function describePins(dimensions: Dimension[], view: URLSearchParams): string {
  return dimensions
    .flatMap(({ path, title, values }) => {
      const kept = values.get(view.get(path) ?? "");
      return kept ? [`${midSentence(title)} ${kept.label}`] : [];
    })
    .join(", ");
}
