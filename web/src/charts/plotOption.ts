import type { EChartsOption, TooltipComponentFormatterCallbackParams, XAXisComponentOption } from "echarts";
import { axisName, frame, type Look, legend, legendHeight, tooltip, tooltipBox } from "./look";
import type { Plot, Rule } from "./plot";
import { bandSeries, colourOf, type Datum, lineSeries, reachSeries, ruleSeries } from "./series";

export function plotOption(plot: Plot, look: Look): EChartsOption {
  const { palette } = look;
  const drawn = plot.lines.filter(({ guide }) => !guide);
  // A lone line needs no legend, unless that is what says where it came from.
  const names = drawn.filter(({ origin }) => origin || drawn.length > 1).map(({ name }) => name);
  const gridLine = { lineStyle: { color: palette.grid } };
  const steps = plot.y.log ? narrowLogTicks(plot) : undefined;
  return {
    ...frame(look, legendHeight(names, look.width)),
    legend: legend(names, look),
    tooltip: { ...tooltipBox(look), trigger: "axis", formatter: (hovered) => marksAt(plot, hovered, look) },
    xAxis: {
      ...axisName(plot.x.title, look),
      ...xAxis(plot.x, look),
      axisLine: { lineStyle: { color: palette.muted }, onZero: false },
      splitLine: { show: plot.x.numeric, ...gridLine },
    },
    yAxis: {
      ...axisName(plot.y.title, look),
      type: plot.y.log ? "log" : "value",
      axisLine: { show: false },
      axisTick: { show: false, customValues: steps },
      min: steps?.[0],
      max: steps?.at(-1),
      axisLabel: { color: palette.muted, formatter: plot.y.tick, customValues: steps },
      splitLine: gridLine,
      minorSplitLine: { show: plot.y.log && !steps, lineStyle: { color: palette.grid, opacity: 0.4 } },
    },
    series: [
      ...plot.lines.map((line, position) => lineSeries(line, position, plot, look)),
      ...plot.lines.flatMap((line, position) => bandSeries(line, position, plot, look)),
      ruleSeries(legibleRules(plot, look), look),
      reachSeries(plot),
    ],
  };
}

/** Round ticks around values that span so few decades that powers of ten alone would leave the axis bare. */
function narrowLogTicks({ lines, rules = [] }: Plot): number[] | undefined {
  const values = [
    ...lines.flatMap(({ marks }) => marks.flatMap(({ y, band = [] }) => [y, ...band])),
    ...rules.filter(({ axis }) => axis === "y").map(({ at }) => at),
  ];
  const [low, high] = [Math.min(...values), Math.max(...values)];
  if (!(low <= high && high <= 100 * low)) return undefined;
  const digits = high < 3 * low ? [1, 1.2, 1.5, 2, 2.5, 3, 4, 5, 6, 8] : [1, 2, 5];
  const decade = Math.floor(Math.log10(low));
  const ticks = [-1, 0, 1, 2, 3].flatMap((up) => digits.map((digit) => Number(`${digit}e${decade + up}`)));
  return ticks.filter((_, i) => (ticks[i + 1] ?? Infinity) >= low && (ticks[i - 1] ?? 0) <= high);
}

/** Of labels in order along a numeric x axis, those that have so many pixels to themselves. */
function spacedOut<T extends { at: number }>(labels: T[], pixels: number, { ticks, log }: Plot["x"], width: number) {
  const place = log ? Math.log : Number;
  const gap = ((place(ticks.at(-1)?.at ?? 1) - place(ticks[0]?.at ?? 1)) * pixels) / Math.max(width - 100, 100);
  let last = Number.NEGATIVE_INFINITY;
  return labels.filter(({ at }) => {
    if (place(at) - last < gap) return false;
    last = place(at);
    return true;
  });
}

/** Upright rules that stand close together keep only the first one's label. */
function legibleRules({ rules = [], x }: Plot, { width }: Look): Rule[] {
  const upright = rules.filter(({ axis }) => axis === "x").sort((a, b) => a.at - b.at);
  const labelled = spacedOut(upright, 28, x, width);
  return rules.map((rule) => (rule.axis === "y" || labelled.includes(rule) ? rule : { ...rule, label: "" }));
}

function xAxis(x: Plot["x"], { palette, width }: Look): XAXisComponentOption {
  const { ticks, round = ticks, numeric, log } = x;
  const axisLabel = { color: palette.muted, hideOverlap: true };
  if (!numeric) {
    const room = (width - 100) / ticks.length;
    const wrapped = room > 50 && ({ interval: 0, width: room - 6, overflow: "break" } as const);
    return { type: "category", data: ticks.map(({ label }) => label), axisLabel: { ...axisLabel, ...wrapped } };
  }

  // Ticks stand at swept values, which are round in their own terms (64 KiB), as far as there is room.
  const [min, max] = [ticks[0]?.at ?? 1, ticks.at(-1)?.at ?? 1];
  const labelWidth = round.reduce((most, { label }) => Math.max(most, 7 * label.length + 12), 44);
  const labels = new Map(spacedOut(round, labelWidth, x, width).map(({ at, label }) => [at, label]));
  const customValues = [...labels.keys()];
  const nearest = (value: number) =>
    customValues.reduce((a, b) => (Math.abs(b - value) < Math.abs(a - value) ? b : a), min);
  return {
    type: log ? "log" : "value",
    ...(min < max && { min, max }),
    axisTick: { show: true, customValues },
    axisLabel: { ...axisLabel, customValues, formatter: (value: number) => labels.get(nearest(value)) ?? "" },
  };
}

function marksAt(
  { x, y, lines }: Plot,
  hovered: TooltipComponentFormatterCallbackParams,
  { palette }: Look,
): HTMLElement {
  const entries = [hovered].flat().flatMap(({ value, dataIndex, seriesIndex = 0 }) => {
    const line = lines[seriesIndex];
    const band = line?.marks[dataIndex]?.band;
    return line ? [{ datum: value as Datum, band, name: line.name, colour: colourOf(line, seriesIndex, palette) }] : [];
  });
  const at = entries[0]?.datum[0] ?? 0;
  return tooltip(
    `${x.title}: ${x.ticks.find((tick) => tick.at === at)?.label ?? at.toPrecision(3)}`,
    entries
      .sort((a, b) => b.datum[1] - a.datum[1])
      .map(({ band, datum, ...entry }) => ({
        ...entry,
        value: y.format(datum[1]) + (band ? ` (${band.map(y.format).join(" to ")})` : ""),
      })),
  );
}
