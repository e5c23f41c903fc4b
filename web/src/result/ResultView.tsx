import { useMemo } from "react";
import { useCatalogue } from "../api/catalogue";
import { isActive } from "../api/jobs";
import { fetchCsv, useResult } from "../api/results";
import type { Job, Result } from "../api/types";
import { isObject } from "../schema/json";
import { schemaOfPath } from "../schema/kinds";
import { count, fileStem } from "../text/words";
import { DownloadButton } from "../ui/download";
import { ValueTree } from "../ui/Facts";
import { useView } from "../ui/hooks";
import { Card } from "../ui/Page";
import { Empty, Loaded, Notice } from "../ui/states";
import { PointPanel } from "./PointPanel";
import { PointTable } from "./PointTable";
import { SweepChart } from "./SweepChart";
import { dimensionsOf } from "./sweep";

export function ResultView({ job, title }: { job: Job; title: string }) {
  const query = useResult(job);
  return (
    <Loaded query={query} what="the result">
      {(result) => {
        if (result.points.length > 0) return <Points job={job} title={title} result={result} />;
        if (job.state === "queued") {
          return (
            <Empty title="Waiting for a worker">
              If nothing happens, check that one is running: <code>./dryrack worker</code> adds one.
            </Empty>
          );
        }
        if (isActive(job) || query.isPlaceholderData)
          return <Empty title="Running">Points appear as they finish.</Empty>;
        return <Empty title="No points">The job ended before any point did. Choose Run again to retry it.</Empty>;
      }}
    </Loaded>
  );
}

function Points({ job, title, result }: { job: Job; title: string; result: Result }) {
  const [view, changeView] = useView();
  const catalogue = useCatalogue().data;
  const { points, metrics, provenance } = result;
  const dimensions = useMemo(
    () =>
      dimensionsOf(
        points,
        [job.request.sweep].flat().filter(isObject),
        (path) => catalogue && schemaOfPath(catalogue, job.kind, path).format,
      ),
    [points, job.request.sweep, job.kind, catalogue],
  );
  const selected = points.find(({ index }) => String(index) === view.get("point")) ?? points[0];
  const select = (index: number) => changeView({ point: String(index) });
  const failed = points.filter(({ error }) => error).length;
  const charted = dimensions.length > 0 && job.progress.total > 1 && failed < points.length;
  const origin = `${job.source}, Dryrack ${provenance.version}, model version ${provenance.modelVersion}`;
  const caption = [origin, ...provenance.machines].join(" · ");
  const csv = <DownloadButton label="CSV" fileName={`${fileStem(title)}.csv`} content={() => fetchCsv(job.id)} />;

  return (
    <>
      {result.next && (
        <Notice tone="warning">This page shows the first {count(points.length, "point")}. The CSV has them all.</Notice>
      )}
      {failed > 0 && <Notice tone="warning">{count(failed, "point")} could not be run. The table says why.</Notice>}
      {result.summary && (
        <Card title="Summary">
          <ValueTree value={result.summary} />
        </Card>
      )}
      <div className={charted ? "split" : undefined}>
        {charted && (
          <SweepChart
            title={title}
            caption={caption}
            result={result}
            dimensions={dimensions}
            selected={selected?.index}
            onSelect={select}
            downloads={csv}
          />
        )}
        {selected && <PointPanel jobId={job.id} point={selected} metrics={metrics} dimensions={dimensions} />}
      </div>
      <Card title="Points" actions={!charted && csv}>
        <PointTable result={result} dimensions={dimensions} selected={selected?.index} onSelect={select} />
        <p className="hint">{caption}</p>
      </Card>
    </>
  );
}
