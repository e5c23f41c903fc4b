import { ChartCard } from "../../charts/ChartCard";
import type { HeatMap } from "../../charts/plot";
import { scaleOf, spansDecades } from "../../charts/scale";
import { byName, humanise, midSentence } from "../../text/words";
import { useView } from "../../ui/hooks";
import type { SweepProps } from "../chart";
import { AxisChoice, LogToggle, Pins, wantsLog } from "../controls";
import { type Dimension, defaultAcross, describePins, othersOf, pinned, valueAt } from "../sweep";

/** Two paths that range over the same names, as the two ends of a copy do. */
export function matrixOf(dimensions: Dimension[]): { down: Dimension; across: Dimension } | undefined {
  const named = dimensions.filter(({ numeric, values }) => !numeric && values.size > 1 && !values.has("true"));
  const pairs = named.flatMap((down, i) => named.slice(i + 1).map((across) => ({ down, across })));
  return pairs.find(({ down, across }) => [...down.values.keys()].filter((key) => across.values.has(key)).length > 1);
}

/** A matrix, or two numeric axes each too long to be a family of lines. */
export function suitsHeatMap(dimensions: Dimension[]): boolean {
  return !!matrixOf(dimensions) || dimensions.filter(({ numeric, values }) => numeric && values.size > 7).length > 1;
}

export function HeatMapChart({ points, dimensions, metric, menus, card }: SweepProps) {
  const [view] = useView();
  const matrix = matrixOf(dimensions);
  const across = dimensions.find(({ path }) => path === view.get("x")) ?? matrix?.across ?? defaultAcross(dimensions);
  const rest = dimensions.filter((dimension) => dimension !== across);
  const down = rest.find(({ path }) => path === (view.get("y") ?? matrix?.down.path)) ?? defaultAcross(rest);
  if (!across || !down) return null;

  // A cell holds one point, so every further dimension is kept at one value.
  const others = othersOf(points, dimensions, [across, down]);
  const pins = new URLSearchParams(
    others.map(({ path, values }) => [
      path,
      [view.get(path) ?? "", ...values.keys()].find((key) => values.has(key)) ?? "",
    ]),
  );
  const [columns, rows] = [inOrder(across, !!matrix), inOrder(down, !!matrix)];
  const cells = pinned(points, others, pins).flatMap((point) => {
    const value = point.metrics[metric.name];
    const [x, y] = [columns.indexOf(valueAt(point, across)), rows.indexOf(valueAt(point, down))];
    // A copy within one GPU is so much faster than the links that it would flatten their colours.
    const aside = !!matrix && columns[x]?.key === rows[y]?.key;
    return value === undefined ? [] : [{ id: point.index, x, y, value, aside }];
  });
  const values = cells.filter(({ aside }) => !aside).map(({ value }) => value);
  const positive = values.every((value) => value > 0);
  const name = humanise(metric.name);
  const figure: HeatMap = {
    type: "heat map",
    x: { title: across.title, labels: columns.map(({ label }) => label) },
    y: { title: down.title, labels: rows.map(({ label }) => label) },
    colour: scaleOf(name, metric.unit, positive && wantsLog(view, "colour", spansDecades(values))),
    cells,
  };

  const controls = (
    <>
      {menus}
      <AxisChoice label="Across" setting="x" chosen={across} among={dimensions} />
      <AxisChoice label="Down" setting="y" chosen={down} among={rest} />
      <Pins dimensions={others} one />
      <LogToggle axis="colour" log={figure.colour.log} possible={positive} />
    </>
  );
  const title = `${name} by ${midSentence(down.title)} and ${midSentence(across.title)}`;
  return (
    <ChartCard title={title} figure={figure} controls={controls} narrowed={describePins(others, pins)} {...card}>
      <p className="hint">
        {metric.description} {card.onSelect && "Click a cell to see why it came out as it did."}
      </p>
    </ChartCard>
  );
}

/** A matrix has its rows and columns in the same order, so that its diagonal is one. */
function inOrder({ values, numeric }: Dimension, matrix: boolean) {
  const all = [...values.values()];
  return matrix && !numeric ? all.sort((a, b) => byName(a.label, b.label)) : all;
}
