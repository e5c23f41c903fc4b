import type { Point } from "../api/types";
import { ChartCard } from "../charts/ChartCard";
import type { Line, Mark, Origin, Plot } from "../charts/plot";
import { scaleOf } from "../charts/scale";
import { bandOver } from "../result/band";
import type { SweepProps } from "../result/chart";
import { Pins } from "../result/controls";
import { HeatMapChart, matrixOf } from "../result/matrix/HeatMapChart";
import { axisOf, defaultAcross, describePins, linesOf, othersOf, pinned, single } from "../result/sweep";
import { humanise } from "../text/words";
import { useView } from "../ui/hooks";

interface Props extends Pick<SweepProps, "points" | "dimensions" | "card" | "menus"> {
  metric: string;
  unit: string;
  origin?: Origin;
}

/** One job's measurements beside what the model expects, and their ratio. */
export function AgainstExpected({ metric, unit, origin, menus, ...sweep }: Props) {
  const { points, dimensions, card } = sweep;
  const [view] = useView();
  const name = humanise(metric);

  if (matrixOf(dimensions)) {
    const shown = [
      { name: "measured", unit, better: "lower", description: `The measured ${metric}.` },
      { name: "ratio", unit: "", better: "lower", description: `The measured ${metric} over the expected.` },
    ] as const;
    return (
      <div className="halves">
        {shown.map((cells) => (
          <HeatMapChart key={cells.name} {...sweep} metric={cells} />
        ))}
      </div>
    );
  }

  const across = defaultAcross(dimensions) ?? single;
  const others = othersOf(points, dimensions, [across]);
  const lines = (title: string, style: Partial<Line>, markOf: (metrics: Point["metrics"]) => Partial<Mark>): Line[] => {
    const all = linesOf(pinned(points, others, view), across, others, ({ index, metrics }) => ({
      id: index,
      ...markOf(metrics),
    }));
    // Several families share a colour each; a lone one has a colour for each of its lines.
    return all.map((line, i) => ({
      ...line,
      ...style,
      name: [title, line.name].filter(Boolean).join(", "),
      ...(all.length > 1 && { colour: i }),
    }));
  };
  const expected = (unitOf: (expected: number) => number) =>
    lines("Expected (simulated)", { origin: "simulated", colour: 0 }, ({ expected, low, high }) =>
      expected ? { y: expected / unitOf(expected), band: bandOver([low, high], unitOf(expected)) } : {},
    );
  const measured = origin === "imported" ? "Measured (imported)" : "Measured";
  const log = across.numeric && points.every(({ metrics }) => Object.values(metrics).every((value) => value > 0));
  const plot: Plot = {
    type: "plot",
    x: axisOf(across),
    y: scaleOf(name, unit, log),
    lines: [...lines(measured, { origin, colour: 1 }, (metrics) => ({ y: metrics.measured })), ...expected(() => 1)],
  };
  const ratios: Plot = {
    ...plot,
    y: scaleOf(`${name} over the expected`, "", log),
    lines: [
      ...lines(measured, { origin, colour: 1 }, ({ ratio }) => ({ y: ratio })),
      ...expected((own) => own),
      ...lines("Before calibration", { origin: "simulated", colour: 2 }, ({ ratioBefore }) => ({ y: ratioBefore })),
    ],
  };
  const narrowed = describePins(others, view);
  const banded = points.some(({ metrics }) => metrics.low !== undefined);

  return (
    <>
      {(menus || others.length > 0) && (
        <div className="toolbar">
          {menus}
          <Pins dimensions={others} />
        </div>
      )}
      <div className="halves">
        <ChartCard title="Measured against expected" figure={plot} narrowed={narrowed} {...card}>
          <p className="hint">
            {banded && "The band is the model's own known error. "}Click a point for what limits it in the model.
          </p>
        </ChartCard>
        <ChartCard title="Measured over expected" figure={ratios} narrowed={narrowed} {...card}>
          <p className="hint">At 1 the measurement and the model agree.</p>
        </ChartCard>
      </div>
    </>
  );
}
