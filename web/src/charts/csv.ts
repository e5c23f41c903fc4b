import Papa from "papaparse";
import type { Figure } from "./plot";

function tableOf(figure: Figure): unknown[][] {
  switch (figure.type) {
    case "plot": {
      const { x, y, lines } = figure;
      const labels = new Map(x.ticks.map(({ at, label }) => [at, label]));
      const banded = lines.some(({ marks }) => marks.some(({ band }) => band));
      return [
        ["Line", "Source", x.title, "x", y.heading, ...(banded ? ["Low", "High"] : [])],
        ...lines.flatMap(({ name, origin, marks }) =>
          marks.map((mark) => [
            name,
            mark.origin ?? origin,
            labels.get(mark.x),
            mark.x,
            mark.y,
            ...(banded ? (mark.band ?? ["", ""]) : []),
          ]),
        ),
      ];
    }
    case "heat map": {
      const { x, y, colour, cells } = figure;
      return [
        [y.title, x.title, colour.heading],
        ...cells.map((cell) => [y.labels[cell.y], x.labels[cell.x], cell.value]),
      ];
    }
    case "timeline":
      return [
        ["Row", "Name", "Start (us)", "End (us)"],
        ...figure.spans.map(({ row, name, start, end }) => [figure.rows[row], name, start, end]),
      ];
  }
}

/** A figure's data. Text that a spreadsheet would take for a formula has an apostrophe put before it. */
export function toCsv(figure: Figure, narrowed?: string): Blob {
  const table = tableOf(figure).map((row, i) => (narrowed ? [i === 0 ? "Showing" : narrowed, ...row] : row));
  return new Blob([Papa.unparse(table, { escapeFormulae: true })], { type: "text/csv" });
}
