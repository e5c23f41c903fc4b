import type { EChartsOption } from "echarts";
import { heatMapOption } from "./heatMapOption";
import type { Look } from "./look";
import type { Figure } from "./plot";
import { plotOption } from "./plotOption";
import { timelineOption } from "./timelineOption";

export function toOption(figure: Figure, look: Look): EChartsOption {
  switch (figure.type) {
    case "plot":
      return plotOption(figure, look);
    case "heat map":
      return heatMapOption(figure, look);
    case "timeline":
      return timelineOption(figure, look);
  }
}
