import { fetchArtifact, usePoint } from "../api/results";
import type { Metrics, Point, PointDetail } from "../api/types";
import { isObject } from "../schema/json";
import { formatNumber, formatTime } from "../text/quantities";
import { humanise } from "../text/words";
import { DownloadButton } from "../ui/download";
import { Fact, Facts, ValueTree } from "../ui/Facts";
import { Card } from "../ui/Page";
import { Shares } from "../ui/Shares";
import { Loaded, Notice, Warnings } from "../ui/states";
import { metricsIn } from "./band";
import { MetricValue } from "./MetricValue";
import { type Dimension, describe } from "./sweep";

interface Props {
  jobId: string;
  point: Point;
  metrics: Metrics;
  dimensions: Dimension[];
}

/** Why one point came out as it did. */
export function PointPanel({ jobId, point, metrics, dimensions }: Props) {
  const detail = usePoint(jobId, point.index);
  return (
    <div id="point" className="point">
      <Card title={`Point ${point.index}`} actions={describe(point, dimensions)}>
        {point.error && <Notice tone="error">{point.error}</Notice>}
        <div className="figures">
          <Facts>
            {metricsIn([point], metrics).map((metric) => (
              <Fact key={metric.name} name={humanise(metric.name)} hint={metric.description}>
                <MetricValue point={point} metric={metric} />
              </Fact>
            ))}
          </Facts>
        </div>
        {point.bottleneck && (
          <div>
            <h3>Bottleneck</h3>
            <p>{point.bottleneck}</p>
          </div>
        )}
        <Warnings warnings={point.warnings} />
        <Loaded query={detail} what="the breakdown">
          {(detail) => <Explanation jobId={jobId} point={detail} />}
        </Loaded>
      </Card>
    </div>
  );
}

function Explanation({ jobId, point }: { jobId: string; point: PointDetail }) {
  const { index, breakdown, bound, artifacts } = point;
  const trees = { Details: point.details, Outputs: point.outputs, Spec: point.spec, Machine: point.machine };
  return (
    <>
      {breakdown.length > 0 && <Breakdown parts={breakdown} />}
      {bound && (
        <div>
          <h3>Physical bound</h3>
          <p>
            <strong>{formatNumber(bound.ratio)}×</strong> the least possible, {formatTime(bound.time)} ({bound.name})
          </p>
        </div>
      )}
      {artifacts.length > 0 && (
        <div>
          <h3>Artifacts</h3>
          <div className="row">
            {artifacts.map((name) => (
              <DownloadButton
                key={name}
                label={name}
                fileName={name}
                content={() => fetchArtifact(jobId, index, name)}
              />
            ))}
          </div>
          {point.artifactsNote && <p className="hint">{point.artifactsNote}</p>}
        </div>
      )}
      <div>
        {Object.entries(trees)
          .filter(([, tree]) => isObject(tree) && Object.keys(tree).length > 0)
          .map(([name, tree]) => (
            <details key={name} className="tree">
              <summary>{name}</summary>
              <ValueTree value={tree} />
            </details>
          ))}
      </div>
    </>
  );
}

function Breakdown({ parts }: { parts: PointDetail["breakdown"] }) {
  const total = parts.reduce((sum, { time }) => sum + time, 0);
  // What is left of a subtraction is no part.
  const shares = parts
    .filter(({ time }) => Math.abs(time) > 1e-9 * total)
    .map(({ name, time }) => ({
      name,
      share: total > 0 ? time / total : 0,
      amount: formatTime(time),
    }));
  return <Shares title="Where the time goes" shares={shares} />;
}
