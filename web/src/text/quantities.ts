const fourDigits = new Intl.NumberFormat("en-GB", { maximumSignificantDigits: 4 });
const whole = new Intl.NumberFormat("en-GB", { maximumFractionDigits: 0 });

export function formatNumber(value: number): string {
  return (Math.abs(value) >= 1000 ? whole : fourDigits).format(value);
}

const percent = new Intl.NumberFormat("en-GB", { style: "percent", maximumFractionDigits: 1 });

export function formatShare(share: number): string {
  return percent.format(share);
}

export function formatFactor(ratio: number): string {
  return `${formatNumber(Number(ratio.toPrecision(3)))}×`;
}

type Units = Record<string, number>;

const binarySizes: Units = { B: 1, KiB: 2 ** 10, MiB: 2 ** 20, GiB: 2 ** 30, TiB: 2 ** 40 };
const microseconds: Units = { ns: 1e-3, µs: 1, ms: 1e3, s: 1e6 };

/** In the largest unit that the value fills. */
function scaled(value: number, units: Units): string {
  const rounded = Math.abs(Number(value.toPrecision(12)));
  const [unit, size] = Object.entries(units).reduce((best, next) => ((rounded || 1) >= next[1] ? next : best));
  return `${formatNumber(value / size)} ${unit}`;
}

export function formatSize(bytes: number): string {
  return scaled(bytes, binarySizes);
}

export function formatTime(us: number): string {
  return scaled(us, microseconds);
}

const selfScaling: Record<string, (value: number) => string> = { us: formatTime, B: formatSize, bytes: formatSize };

/** Whether values in this unit are shown each in a unit of its own size, such as ms or MiB. */
export function scalesItself(unit: string): boolean {
  return unit in selfScaling;
}

export function formatMetric(value: number, unit: string): string {
  return selfScaling[unit]?.(value) ?? `${formatNumber(value)} ${unit}`.trim();
}

/** A band's ends, to three digits and with their unit once if they share it. */
export function formatBand(ends: readonly number[], unit: string): string {
  const [low = "", high = ""] = ends.map((end) => formatMetric(Number(end.toPrecision(3)), unit));
  const [number, shown] = low.split(" ");
  return `${high.endsWith(` ${shown}`) ? number : low} to ${high}`;
}

/** An input or a detail, given its schema's `format` where that is known. */
export function formatValue(value: unknown, format?: string): string {
  if (typeof value === "number") return format === "size" ? formatSize(value) : formatNumber(value);
  if (typeof value === "string") return value;
  return value === null || value === undefined ? "–" : JSON.stringify(value);
}

const prefixes: Units = {
  p: 1e-12,
  n: 1e-9,
  μ: 1e-6,
  u: 1e-6,
  µ: 1e-6,
  m: 1e-3,
  k: 1e3,
  K: 1e3,
  M: 1e6,
  G: 1e9,
  T: 1e12,
  P: 1e15,
};
const quantity = /^([\d.]+(?:e[+-]?\d+)?)\s*([pnuµμmkKMGTP]?)(i?)(B|b|bit|bps|s|Hz)(?:\/s)?$/;

/** A number or a quantity such as "400 Gb/s" in bytes, seconds or hertz, to place it on an axis. */
export function magnitude(value: unknown): number | undefined {
  if (typeof value === "number") return value;
  if (typeof value === "string" && /^\s*\d+(\.\d+)?\s*$/.test(value)) return Number(value);
  const parts = typeof value === "string" ? quantity.exec(value.trim()) : null;
  if (!parts) return undefined;
  const [, number, prefix = "", binary, unit = ""] = parts;
  const factor = (binary ? binarySizes[`${prefix}iB`] : prefixes[prefix]) ?? 1;
  return (Number(number) * factor) / (unit.startsWith("b") ? 8 : 1);
}
