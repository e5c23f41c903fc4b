import type {
  EChartsOption,
  SeriesOption,
  TooltipComponentFormatterCallbackParams,
  XAXisComponentOption,
} from "echarts";
import { markers, type Palette } from "./palette";
import type { Line, Plot } from "./plot";

/** A mark as ECharts holds it, and gives it back in events. */
export type Datum = [x: number, y: number, id: number];

export interface Look {
  palette: Palette;
  width: number;
  /** Room above the plot, for a title. */
  top?: number;
  selected?: number;
}

export function toOption(plot: Plot, look: Look): EChartsOption {
  const { palette, top = 0 } = look;
  const text = { color: palette.muted };
  const legend = plot.lines.length > 1 ? legendHeight(plot.lines, look.width) : 0;
  const axis = { nameLocation: "middle", nameTextStyle: { color: palette.text, fontSize: 13 } } as const;
  const rule = { lineStyle: { color: palette.grid } };
  const steps = plot.y.log ? narrowLogTicks(plot.lines) : undefined;
  return {
    animation: false,
    color: palette.series,
    textStyle: { fontFamily: "system-ui, sans-serif" },
    grid: {
      left: 12,
      right: 20,
      top: top + legend + 16,
      bottom: 12,
      outerBoundsMode: "same",
      outerBoundsContain: "all",
    },
    legend: { show: legend > 0, top, left: "center", itemGap: 12, textStyle: { color: palette.text } },
    tooltip: {
      trigger: "axis",
      confine: true,
      transitionDuration: 0,
      backgroundColor: palette.surface,
      borderColor: palette.grid,
      textStyle: { color: palette.text },
      formatter: (hovered) => tooltip(plot, hovered),
    },
    xAxis: {
      ...axis,
      ...xAxis(plot.x, look),
      name: plot.x.title,
      nameGap: 30,
      axisLine: { lineStyle: text, onZero: false },
      splitLine: { show: plot.x.numeric, ...rule },
    },
    yAxis: {
      ...axis,
      type: plot.y.log ? "log" : "value",
      name: plot.y.title,
      axisLine: { show: false },
      axisTick: { show: false, customValues: steps },
      min: steps?.[0],
      max: steps?.at(-1),
      axisLabel: { ...text, formatter: plot.y.tick, customValues: steps },
      splitLine: rule,
      minorSplitLine: { show: plot.y.log && !steps, lineStyle: { color: palette.grid, opacity: 0.4 } },
    },
    series: plot.lines.map((line, position) => series(line, position, plot.x.numeric, look)),
  };
}

/** Ticks at 1, 2 and 5 around values that span so few decades that powers of ten alone would leave the axis bare. */
function narrowLogTicks(lines: Line[]): number[] | undefined {
  const values = lines.flatMap(({ marks }) => marks.map(({ y }) => y));
  const [low, high] = [Math.min(...values), Math.max(...values)];
  if (!(low < high && high <= 100 * low)) return undefined;
  const decade = Math.floor(Math.log10(low));
  const ticks = [0, 1, 2, 3].flatMap((up) => [1, 2, 5].map((digit) => Number(`${digit}e${decade + up}`)));
  return ticks.filter((_, i) => (ticks[i + 1] ?? Infinity) > low && (ticks[i - 1] ?? 0) < high);
}

/** ECharts wraps a legend but keeps no room for it, so its rows are estimated from the lengths of the names. */
function legendHeight(lines: Line[], width: number): number {
  let rows = 1;
  let used = 0;
  for (const { name } of lines) {
    const item = 44 + 6.5 * name.length;
    if (used > 0 && used + item > width) [rows, used] = [rows + 1, 0];
    used += item;
  }
  return 26 * rows;
}

function xAxis({ ticks, numeric, log }: Plot["x"], { palette, width }: Look): XAXisComponentOption {
  const axisLabel = { color: palette.muted, hideOverlap: true };
  if (!numeric) return { type: "category", data: ticks.map(({ label }) => label), axisLabel };

  // Ticks stand at swept values, which are round in their own terms (64 KiB), as far as there is room.
  const place = log ? Math.log : Number;
  const [min, max] = [ticks[0]?.at ?? 1, ticks.at(-1)?.at ?? 1];
  const gap = ((place(max) - place(min)) * 64) / Math.max(width - 100, 100);
  const labels = new Map<number, string>();
  let last = Number.NEGATIVE_INFINITY;
  for (const { at, label } of ticks) {
    if (place(at) - last < gap) continue;
    labels.set(at, label);
    last = place(at);
  }
  const customValues = [...labels.keys()];
  const nearest = (value: number) => customValues.reduce((a, b) => (Math.abs(b - value) < Math.abs(a - value) ? b : a));
  return {
    type: log ? "log" : "value",
    ...(min < max && { min, max }),
    axisTick: { show: true, customValues },
    axisLabel: { ...axisLabel, customValues, formatter: (value: number) => labels.get(nearest(value)) ?? "" },
  };
}

function series({ name, marks }: Line, position: number, numeric: boolean, { palette, selected }: Look): SeriesOption {
  const highlight = { symbolSize: 14, itemStyle: { borderColor: palette.text, borderWidth: 2 } };
  const data = marks.map(({ x, y, id }) => ({ value: [x, y, id] satisfies Datum, ...(id === selected && highlight) }));
  const common = { name, data, encode: { x: 0, y: 1 } };
  if (!numeric) {
    // Once the colours have come round, hatching tells the bars apart.
    const round = Math.floor(position / palette.series.length);
    const hatching = {
      color: palette.surface,
      dashArrayX: [1, 0],
      dashArrayY: [2, 5],
      rotation: (round * Math.PI) / 4,
    };
    const itemStyle = round > 0 ? { decal: hatching } : {};
    return { ...common, type: "bar", barMaxWidth: 56, barMinHeight: 2, itemStyle };
  }
  return {
    ...common,
    type: "line",
    symbol: markers[position % markers.length],
    symbolSize: marks.length > 100 ? 3 : 8,
    showSymbol: marks.length <= 1000,
    clip: false,
  };
}

/** Built as elements, since ECharts would read a string as HTML. */
function tooltip({ x, y }: Plot, hovered: TooltipComponentFormatterCallbackParams): HTMLElement {
  const element = (tag: string, className: string, ...children: (string | Node)[]) => {
    const node = Object.assign(document.createElement(tag), { className });
    node.append(...children);
    return node;
  };
  const entries = [hovered]
    .flat()
    .map(({ value, seriesName, color }) => ({ datum: value as Datum, seriesName, color }));
  const heading = x.ticks.find(({ at }) => at === entries[0]?.datum[0])?.label ?? "";
  const rows = entries
    .sort((a, b) => b.datum[1] - a.datum[1])
    .flatMap(({ datum, seriesName = "", color }) => {
      const swatch = element("span", "swatch");
      swatch.style.background = String(color);
      return [swatch, element("span", "", seriesName), element("span", "number", y.format(datum[1]))];
    });
  return element("div", "tooltip", element("strong", "", `${x.title}: ${heading}`), ...rows);
}
