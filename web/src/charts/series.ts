import type { SeriesOption } from "echarts";
import type { Look } from "./look";
import { markers, type Palette } from "./palette";
import type { Line, Origin, Plot, Rule } from "./plot";

/** A mark as ECharts holds it, and gives it back in events. */
export type Datum = [x: number, y: number, id: number];

const strokes = { simulated: "dashed", measured: "solid", imported: "dotted" } as const;

/** Past this many, a line's marks would run together. */
const markLimit = 80;

const barShape = { barMaxWidth: 56, barGap: "10%", barCategoryGap: "25%" };

export function colourOf({ colour }: Line, position: number, { series }: Palette) {
  return series.at((colour ?? position) % series.length);
}

export function lineSeries(line: Line, position: number, plot: Plot, { palette, selected }: Look): SeriesOption {
  const { name, marks, origin, guide } = line;
  const color = colourOf(line, position, palette);
  const fill = (of?: Origin) =>
    of === "simulated" ? { color: palette.surface, borderColor: color, borderWidth: 1.5 } : { color, borderWidth: 0 };
  const hidden = guide || (marks.length > markLimit && !line.loose);
  const data = marks.map((mark) => {
    const value: Datum = [mark.x, mark.y, mark.id];
    if (mark.id === selected && !guide) {
      return { value, symbolSize: 13, itemStyle: { color, borderColor: palette.text, borderWidth: 2 } };
    }
    if (!plot.x.numeric) return { value };
    return hidden ? { value, symbol: "none" } : { value, itemStyle: fill(mark.origin ?? origin) };
  });
  const common = { name, data, encode: { x: 0, y: 1 } };
  if (!plot.x.numeric) {
    // Hatching tells bars apart by origin, or once the colours have come round.
    const round = origin === "simulated" ? 1 : Math.floor(position / palette.series.length);
    const decal = { color: palette.surface, dashArrayX: [1, 0], dashArrayY: [2, 5], rotation: (round * Math.PI) / 4 };
    return {
      ...common,
      type: "bar",
      ...barShape,
      barMinHeight: 2,
      itemStyle: { color, ...(round > 0 && { decal }) },
    };
  }
  return {
    ...common,
    type: "line",
    symbol: markers.at((line.colour ?? position) % markers.length),
    symbolSize: 8,
    itemStyle: fill(origin),
    lineStyle: guide
      ? { color, width: 1, opacity: 0.8 }
      : { color, type: origin && strokes[origin], opacity: line.loose ? 0 : 1 },
    // A hollow mark would hide a filled one beneath it.
    z: origin === "simulated" ? 2 : 3,
    clip: false,
  };
}

/** A line's band, as a shaded area; as whiskers where there is no run of marks to shade along. */
export function bandSeries(line: Line, position: number, plot: Plot, { palette }: Look): SeriesOption[] {
  const data = line.marks.flatMap(({ x, band }) => (band ? [[x, ...band] as const] : []));
  if (data.length === 0 || line.guide) return [];
  const fill = colourOf(line, position, palette);
  const whiskers = !plot.x.numeric || line.loose || data.length === 1 || data.length < line.marks.length;
  return [
    {
      type: "custom",
      name: line.name,
      data: data.map((datum) => [...datum]),
      encode: { x: 0, y: [1, 2] },
      silent: true,
      z: plot.x.numeric ? 1 : 3,
      tooltip: { show: false },
      renderItem({ dataIndex }, { coord, barLayout }) {
        const edge = (end: 1 | 2, of = data) => of.map((datum) => coord([datum[0], datum[end]]));
        if (whiskers) {
          const own = data.slice(dataIndex, dataIndex + 1);
          // Bars of one category stand side by side.
          const bar = plot.x.numeric ? undefined : barLayout?.({ count: plot.lines.length, ...barShape })?.[position];
          const points = [...edge(1, own), ...edge(2, own)].map(([x = 0, y = 0]) => [x + (bar?.offsetCenter ?? 0), y]);
          return { type: "polyline", shape: { points }, style: { stroke: bar ? palette.text : fill, lineWidth: 2 } };
        }
        if (dataIndex > 0) return undefined;
        return {
          type: "polygon",
          shape: { points: [...edge(1), ...edge(2).reverse()] },
          style: { fill, opacity: 0.16 },
        };
      },
    },
  ];
}

export function ruleSeries(rules: Rule[], { palette }: Look): SeriesOption {
  return {
    type: "line",
    data: [],
    markLine: {
      silent: true,
      symbol: "none",
      precision: 10,
      lineStyle: { color: palette.muted, type: "solid", width: 1 },
      data: rules.map(({ axis, at, label }) => ({
        [`${axis}Axis`]: at,
        label: {
          formatter: () => label,
          color: palette.muted,
          position: axis === "y" && label.length > 2 ? "insideMiddleTop" : "end",
        },
      })),
    },
  };
}

/** Draws nothing. An axis fits only its series, and would otherwise leave out a level rule that no mark comes near. */
export function reachSeries({ rules = [], x }: Plot): SeriesOption {
  const data = rules.filter(({ axis }) => axis === "y").map(({ at }) => [x.ticks[0]?.at ?? 0, at]);
  return { type: "line", data, symbol: "none", silent: true, lineStyle: { opacity: 0 }, tooltip: { show: false } };
}
