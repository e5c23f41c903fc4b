import { useEffect, useEffectEvent, useRef, useState } from "react";
import { useTheme } from "../ui/theme";
import { type ECharts, init } from "./echarts";
import { type Datum, toOption } from "./option";
import { palettes } from "./palette";
import type { Plot } from "./plot";

interface Props {
  plot: Plot;
  selected?: number;
  onSelect: (id: number) => void;
}

/** How far from a mark, in pixels, a click or a finger may land. */
const reach = 28;

export default function Chart({ plot, selected, onSelect }: Props) {
  const palette = palettes[useTheme()];
  const box = useRef<HTMLDivElement>(null);
  const chart = useRef<ECharts>(null);
  const [width, setWidth] = useState(0);
  // Lines that the reader has switched off in the legend, by name.
  const shown = useRef<Record<string, boolean>>({});

  const select = useEffectEvent(onSelect);
  const selectNear = useEffectEvent((left: number, top: number) => {
    if (!plot.x.numeric) return;
    let best = { distance: reach, id: -1 };
    for (const { x, y, id } of plot.lines.flatMap(({ name, marks }) => (shown.current[name] === false ? [] : marks))) {
      const [atLeft = 0, atTop = 0] = chart.current?.convertToPixel("grid", [x, y]) ?? [];
      const distance = Math.hypot(atLeft - left, atTop - top);
      if (distance < best.distance) best = { distance, id };
    }
    if (best.id >= 0) onSelect(best.id);
  });

  useEffect(() => {
    if (!box.current) return;
    const instance = init(box.current, null, { renderer: "svg" });
    chart.current = instance;
    instance.on("click", "series.bar", ({ value }) => select((value as Datum)[2]));
    instance.getZr().on("click", ({ offsetX, offsetY }) => selectNear(offsetX, offsetY));
    instance.on("legendselectchanged", (event) => {
      shown.current = (event as { selected: Record<string, boolean> }).selected;
    });
    const observer = new ResizeObserver(() => {
      instance.resize();
      setWidth(instance.getWidth());
    });
    observer.observe(box.current);
    return () => {
      observer.disconnect();
      instance.dispose();
    };
  }, []);

  useEffect(() => {
    if (width === 0) return;
    if (plot.lines.length < 2) shown.current = {};
    const option = toOption(plot, { palette, width, selected });
    chart.current?.setOption({ ...option, legend: { ...option.legend, selected: shown.current } }, { notMerge: true });
  }, [plot, palette, width, selected]);

  const label = `Chart of ${plot.y.title} against ${plot.x.title}. The table of points has the same data.`;
  return <div ref={box} className="chart" role="img" aria-label={label} />;
}
