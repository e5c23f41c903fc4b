import type { EChartsOption } from "echarts";
import { axisName, frame, type Look, tooltip, tooltipBox } from "./look";
import { ramp } from "./palette";
import type { HeatMap } from "./plot";

export function heatMapOption({ x, y, colour, cells }: HeatMap, look: Look): EChartsOption {
  const { palette, width, top = 0, selected } = look;
  const shade = colour.log ? Math.log : Number;
  const values = cells.map(({ value }) => value);
  const coloured = cells.filter(({ aside }) => !aside).map(({ value }) => value);
  // From zero, cells that hardly differ look alike, where a range fitted to them would paint their noise.
  const [low, high] = [Math.min(...coloured, colour.log ? Infinity : 0), Math.max(...coloured)];
  const [min, max] = [shade(low), shade(high)];
  const axis = ({ title, labels }: HeatMap["x"]) => ({
    ...axisName(title, look),
    type: "category" as const,
    data: labels,
    axisLine: { show: false },
    axisLabel: { color: palette.muted },
  });
  const roomy = (width - 100) / x.labels.length > 48 && y.labels.length <= 20;
  const sparse = cells.length <= 1024;
  return {
    ...frame(look, 36),
    tooltip: {
      ...tooltipBox(look),
      formatter(hovered) {
        const { dataIndex = 0, color } = [hovered].flat()[0] ?? {};
        const cell = cells[dataIndex];
        if (!cell) return "";
        const row = { colour: color, name: colour.title, value: colour.format(cell.value) };
        return tooltip(`${y.title}: ${y.labels[cell.y]}, ${x.title}: ${x.labels[cell.x]}`, [row]);
      },
    },
    xAxis: axis(x),
    yAxis: { ...axis(y), inverse: true },
    visualMap: {
      min,
      max: max > min ? max : min + 1,
      dimension: 3,
      inRange: { color: ramp },
      text: [colour.format(high), colour.format(low)],
      textStyle: { color: palette.text },
      orient: "horizontal",
      left: "center",
      top,
      hoverLink: false,
    },
    series: {
      type: "heatmap",
      progressive: 0,
      itemStyle: { borderColor: palette.surface, borderWidth: sparse ? 1 : 0 },
      label: { show: roomy, fontSize: 11, formatter: ({ dataIndex }) => colour.tick(values[dataIndex] ?? 0) },
      data: cells.map((cell) => ({
        value: [cell.x, cell.y, cell.id, shade(cell.value)],
        label: {
          color: cell.aside ? palette.text : shade(cell.value) - min > 0.55 * (max - min) ? "#000000" : "#ffffff",
        },
        itemStyle: {
          ...(cell.aside && { color: palette.grid }),
          ...(cell.id === selected && { borderColor: palette.series[1], borderWidth: 3 }),
        },
      })),
    },
  };
}
