import type { EChartsOption, SeriesOption } from "echarts";
import { axisName, frame, type Look, legend, legendHeight, tooltip, tooltipBox } from "./look";
import type { Timeline } from "./plot";

type Span = [start: number, end: number, row: number, position: number];

export function timelineOption({ rows, time, spans }: Timeline, look: Look): EChartsOption {
  const { palette } = look;
  const activities = [...new Set(spans.map(({ activity }) => activity))];
  const named = activities.length <= 2 * palette.series.length ? activities : [];
  const axisLabel = { color: palette.muted, hideOverlap: true };
  return {
    ...frame(look, legendHeight(named, look.width), 30),
    legend: legend(named, look),
    tooltip: {
      ...tooltipBox(look),
      formatter(hovered) {
        const { value, color } = [hovered].flat()[0] ?? {};
        const [start, end, row, position] = value as Span;
        const entry = { colour: color, name: spans[position]?.name ?? "", value: time.format(end - start) };
        return tooltip(`${rows[row]}, from ${time.format(start)}`, [entry]);
      },
    },
    dataZoom: {
      type: "slider",
      filterMode: "weakFilter",
      showDataShadow: false,
      showDetail: false,
      height: 16,
      bottom: 10,
    },
    xAxis: {
      ...axisName(time.title, look),
      type: "value",
      max: "dataMax",
      axisLabel: { ...axisLabel, formatter: time.tick },
      splitLine: { lineStyle: { color: palette.grid } },
    },
    yAxis: {
      type: "category",
      data: rows,
      inverse: true,
      axisLine: { show: false },
      axisLabel: { ...axisLabel, fontSize: 11 },
    },
    series: activities.map(
      (activity): SeriesOption => ({
        type: "custom",
        name: activity,
        clip: true,
        progressive: 0,
        encode: { x: [0, 1], y: 2 },
        data: spans.flatMap((span, i): Span[] =>
          span.activity === activity ? [[span.start, span.end, span.row, i]] : [],
        ),
        renderItem(_, api) {
          const [left = 0, middle = 0] = api.coord([api.value(0), api.value(2)]);
          const [right = 0] = api.coord([api.value(1), api.value(2)]);
          const height = Math.min(24, 0.75 * ([api.size?.([0, 1])].flat()[1] ?? 0));
          // A hair's gap shows where one span ends and the next begins.
          const shape = { x: left, y: middle - height / 2, width: Math.max(right - left - 0.6, 0.5), height };
          return { type: "rect", shape, style: { fill: api.visual("color") as string } };
        },
      }),
    ),
  };
}
