import type { Comparison, Point } from "../api/types";
import { HeatMapChart } from "../result/matrix/HeatMapChart";
import type { Dimension } from "../result/sweep";
import { entrantName, letter } from "./entrants";

/** Runs that are matrices cannot be overlaid: the reference shows its values, and each other run its ratios. */
export function Matrices({
  comparison,
  caption,
  dimensions,
}: {
  comparison: Comparison;
  caption: string;
  dimensions: Dimension[];
}) {
  const { jobs, rows, metric, verdicts } = comparison;
  return (
    <div className="halves">
      {[...jobs.entries()].map(([position, job]) => {
        const name = position === 0 ? `A's ${metric.name}` : `${letter(position)} over A`;
        const points = rows.flatMap(({ params, values, ratios }, index): Point[] => {
          const value = (position === 0 ? values : ratios)[position];
          return typeof value === "number"
            ? [{ index, params, metrics: { [name]: value }, bottleneck: "", warnings: [], error: null }]
            : [];
        });
        const cells = {
          ...metric,
          name,
          unit: position === 0 ? metric.unit : "",
          description: entrantName(job, position),
        };
        const card = { subject: "Comparison", caption };
        return (
          verdicts[position] !== "incomparable" && (
            <HeatMapChart key={position} points={points} dimensions={dimensions} metric={cells} card={card} />
          )
        );
      })}
    </div>
  );
}
