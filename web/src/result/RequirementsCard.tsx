import type { Job, Result } from "../api/types";
import { formatMetric } from "../text/quantities";
import { count, humanise, midSentence } from "../text/words";
import { Card } from "../ui/Page";
import { limitsOf, unmetOf } from "./requirements";
import { type Dimension, describe } from "./sweep";

const listed = 6;

interface Props {
  job: Job;
  result: Result;
  dimensions: Dimension[];
  onSelect: (index: number) => void;
}

/** Which points miss the job's limits, and by how much. */
export function RequirementsCard({ job, result, dimensions, onSelect }: Props) {
  const limited = Object.values(result.metrics).filter((metric) => limitsOf(job, metric).length > 0);
  const unmet = new Set(unmetOf(result));
  if (limited.length === 0 && unmet.size === 0) return null;
  const limits = limited.map(
    (metric) =>
      `${midSentence(humanise(metric.name))} ${limitsOf(job, metric)
        .map(({ label }) => label)
        .join(" and ")}`,
  );
  const misses = result.points.filter(({ index }) => unmet.has(index)).slice(0, listed);
  return (
    <Card title="Requirements">
      <p>
        <strong className={unmet.size > 0 ? "warned" : "succeeded"}>
          {unmet.size > 0
            ? `${unmet.size} of ${count(job.progress.done, "point")} ${unmet.size === 1 ? "misses" : "miss"}`
            : "Every point meets"}
        </strong>{" "}
        {limits.join(", ") || "the requirements"}.
      </p>
      {misses.length > 0 && (
        <ul className="plain">
          {misses.map((point) => (
            <li key={point.index}>
              <button type="button" className="link" onClick={() => onSelect(point.index)}>
                {describe(point, dimensions) || `Point ${point.index}`}
              </button>
              :{" "}
              {point.error ??
                limited
                  .map(
                    ({ name, unit }) =>
                      `${midSentence(humanise(name))} ${point.metrics[name] === undefined ? "is not known" : `is ${formatMetric(point.metrics[name], unit)}`}`,
                  )
                  .join(", ")}
            </li>
          ))}
          {unmet.size > misses.length && <li className="hint">And {unmet.size - misses.length} more.</li>}
        </ul>
      )}
    </Card>
  );
}
