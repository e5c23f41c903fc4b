import { useEffect, useEffectEvent, useRef, useState } from "react";
import { useTheme } from "../ui/theme";
import { type ECharts, init } from "./echarts";
import { toOption } from "./option";
import { palettes } from "./palette";
import { describeFigure, type Figure } from "./plot";
import type { Datum } from "./series";

export interface ChartProps {
  figure: Figure;
  /** In pixels, where the usual height does not suit. */
  height?: number;
  selected?: number;
  onSelect?: (id: number) => void;
  /** Is told which lines the reader has switched off. */
  onHide?: (names: string[]) => void;
}

/** How far from a mark, in pixels, a click or a finger may land. */
const reach = 28;

export default function Chart({ figure, height, selected, onSelect, onHide }: ChartProps) {
  const palette = palettes[useTheme()];
  const box = useRef<HTMLDivElement>(null);
  const chart = useRef<ECharts>(null);
  const [width, setWidth] = useState(0);
  // Lines that the reader has switched off in the legend, by name.
  const shown = useRef<Record<string, boolean>>({});
  // Thousands of shapes are too slow as elements.
  const dense = figure.type === "timeline" || (figure.type === "heat map" && figure.cells.length > 1024);

  const select = useEffectEvent((id: number) => onSelect?.(id));
  const hide = useEffectEvent(() => onHide?.(Object.keys(shown.current).filter((name) => !shown.current[name])));
  const selectNear = useEffectEvent((left: number, top: number) => {
    if (figure.type !== "plot" || !figure.x.numeric) return;
    let best = { distance: reach, id: -1 };
    const lines = figure.lines.filter(({ name, guide }) => !guide && shown.current[name] !== false);
    for (const { x, y, id } of lines.flatMap(({ marks }) => marks)) {
      const [atLeft = 0, atTop = 0] = chart.current?.convertToPixel("grid", [x, y]) ?? [];
      const distance = Math.hypot(atLeft - left, atTop - top);
      if (distance < best.distance) best = { distance, id };
    }
    if (best.id >= 0) onSelect?.(best.id);
  });

  useEffect(() => {
    if (!box.current) return;
    const instance = init(box.current, null, { renderer: dense ? "canvas" : "svg" });
    chart.current = instance;
    for (const solid of ["series.bar", "series.heatmap"]) {
      instance.on("click", solid, ({ value }) => select((value as Datum)[2]));
    }
    instance.getZr().on("click", ({ offsetX, offsetY }) => selectNear(offsetX, offsetY));
    instance.on("legendselectchanged", (event) => {
      shown.current = (event as { selected: Record<string, boolean> }).selected;
      hide();
    });
    const observer = new ResizeObserver(() => {
      instance.resize();
      setWidth(instance.getWidth());
    });
    observer.observe(box.current);
    return () => {
      observer.disconnect();
      instance.dispose();
      setWidth(0);
    };
  }, [dense]);

  useEffect(() => {
    if (width === 0) return;
    if (figure.type === "plot" && figure.lines.length < 2) shown.current = {};
    const option = toOption(figure, { palette, width, selected });
    const legend = option.legend && { ...option.legend, selected: shown.current };
    chart.current?.setOption({ ...option, legend }, { notMerge: true });
  }, [figure, palette, width, selected]);

  const label = `${describeFigure(figure)}. Its CSV has the same data.`;
  return <div ref={box} className="chart" style={{ height }} role="img" aria-label={label} />;
}
