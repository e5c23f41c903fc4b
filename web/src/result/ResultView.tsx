import { isActive } from "../api/jobs";
import { fetchExport, useResult } from "../api/results";
import type { Job, Result } from "../api/types";
import { AnalysisView, isAnalysis } from "../check/AnalysisView";
import { jobTitle } from "../jobs/badges";
import { count, fileStem } from "../text/words";
import { DownloadButton } from "../ui/download";
import { ValueTree } from "../ui/Facts";
import { useView } from "../ui/hooks";
import { Card } from "../ui/Page";
import { Empty, Loaded, Notice } from "../ui/states";
import { captionOf, useDimensions } from "./controls";
import { PointPanel } from "./PointPanel";
import { PointTable } from "./PointTable";
import { PointViews } from "./PointViews";
import { SweepChart } from "./SweepChart";

export function ResultView({ job }: { job: Job }) {
  const query = useResult(job);
  return (
    <Loaded query={query} what="the result">
      {(result) => {
        if (isAnalysis(job, result)) return <AnalysisView job={job} result={result} />;
        if (result.points.length > 0) return <Points job={job} result={result} />;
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

function Points({ job, result }: { job: Job; result: Result }) {
  const [view, changeView] = useView();
  const { points, metrics } = result;
  const dimensions = useDimensions(points, job.kind, job.request.sweep);
  const selected = points.find(({ index }) => String(index) === view.get("point")) ?? points[0];
  const select = (index: number) => changeView({ point: String(index) });
  const failed = points.filter(({ error }) => error).length;
  const charted = dimensions.length > 0 && job.progress.total > 1 && failed < points.length;
  const caption = captionOf(job, result);
  const csv = (
    <DownloadButton
      label="CSV"
      fileName={`${fileStem(jobTitle(job))}.csv`}
      content={() => fetchExport(job.id, "csv")}
    />
  );

  return (
    <>
      {!isActive(job) && points.length < job.progress.done && (
        <p className="hint">
          This page shows {count(points.length, "point")}, spread over the whole sweep. The CSV has them all.
        </p>
      )}
      {failed > 0 && <Notice tone="warning">{count(failed, "point")} could not be run. The table says why.</Notice>}
      {result.summary && (
        <Card title="Summary">
          <ValueTree value={result.summary} />
        </Card>
      )}
      <div className={charted ? "split" : undefined}>
        {charted && (
          <SweepChart job={job} result={result} dimensions={dimensions} selected={selected?.index} onSelect={select} />
        )}
        {selected && <PointPanel jobId={job.id} point={selected} metrics={metrics} dimensions={dimensions} />}
      </div>
      {selected && (
        <PointViews
          jobId={job.id}
          index={selected.index}
          subject={jobTitle(job)}
          caption={caption}
          chosen={view.has("point") || job.progress.total === 1}
          onChoose={() => select(selected.index)}
        />
      )}
      <Card title="Points" actions={!charted && csv}>
        <PointTable result={result} dimensions={dimensions} selected={selected?.index} onSelect={select} />
        <p className="hint">{caption}</p>
      </Card>
    </>
  );
}
