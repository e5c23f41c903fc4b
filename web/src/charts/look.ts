import type { Palette } from "./palette";

export interface Look {
  palette: Palette;
  width: number;
  /** Room above the figure, for a title. */
  top?: number;
  selected?: number;
}

/** What all figures share. `above` and `below` keep room for a legend. */
export function frame({ palette, top = 0 }: Look, above = 0, below = 0) {
  return {
    animation: false,
    color: palette.series,
    textStyle: { fontFamily: "system-ui, sans-serif" },
    grid: {
      left: 12,
      right: 28,
      top: top + above + 20,
      bottom: below + 12,
      outerBoundsMode: "same",
      outerBoundsContain: "all",
    },
  } as const;
}

export function axisName(name: string, { palette }: Look) {
  return { name, nameLocation: "middle", nameGap: 30, nameTextStyle: { color: palette.text, fontSize: 13 } } as const;
}

const legendNameWidth = 340;

export function legend(names: string[], { palette, width, top = 0 }: Look) {
  const textStyle = {
    color: palette.text,
    width: Math.min(legendNameWidth, width - 60),
    overflow: "truncate",
  } as const;
  // A fixed width would space short names out, so it is set only where one needs cutting.
  const data = names.map((name) => (6.5 * name.length > textStyle.width ? { name, textStyle } : { name }));
  return {
    show: names.length > 0,
    data,
    top,
    left: "center",
    itemGap: 12,
    itemWidth: 30,
    textStyle: { color: palette.text },
  };
}

/** ECharts wraps a legend but keeps no room for it, so its rows are estimated from the lengths of the names. */
export function legendHeight(names: string[], width: number): number {
  if (names.length === 0) return 0;
  let rows = 1;
  let used = 0;
  for (const name of names) {
    const item = 49 + Math.min(6.5 * name.length, legendNameWidth);
    if (used > 0 && used + item > width) [rows, used] = [rows + 1, 0];
    used += item;
  }
  return 26 * rows;
}

export function tooltipBox({ palette }: Look) {
  return {
    confine: true,
    transitionDuration: 0,
    backgroundColor: palette.surface,
    borderColor: palette.grid,
    textStyle: { color: palette.text },
  };
}

/** Built as elements, since ECharts would read a string as HTML. */
export function tooltip(heading: string, rows: { colour: unknown; name: string; value: string }[]): HTMLElement {
  const element = (tag: string, className: string, ...children: (string | Node)[]) => {
    const node = Object.assign(document.createElement(tag), { className });
    node.append(...children);
    return node;
  };
  const cells = rows.flatMap(({ colour, name, value }) => {
    const swatch = element("span", "swatch");
    swatch.style.background = String(colour);
    return [swatch, element("span", "", name), element("span", "number", value)];
  });
  return element("div", "tooltip", element("strong", "", heading), ...cells);
}
