import { useQuery } from "@tanstack/react-query";
import { useMemo } from "react";
import { isActive } from "../api/jobs";
import { fetchExport, pointQuery, useResult } from "../api/results";
import type { Job, Point, Result, Sensitivity, Study } from "../api/types";
import { AnalysisView, isAnalysis } from "../check/AnalysisView";
import { Answer, decisionOf } from "../choose/Answer";
import { AskSensitivity, SensitivityView } from "../choose/SensitivityView";
import { TradeOff } from "../choose/TradeOff";
import { jobTitle } from "../jobs/badges";
import { count, fileStem } from "../text/words";
import { DownloadButton } from "../ui/download";
import { useView } from "../ui/hooks";
import { Card } from "../ui/Page";
import { Empty, Failed, Loaded, Notice } from "../ui/states";
import { captionOf, useDimensions } from "./controls";
import { PointPanel } from "./PointPanel";
import { PointTable } from "./PointTable";
import { PointViews } from "./PointViews";
import { RequirementsCard } from "./RequirementsCard";
import { StudyView } from "./StudyView";
import { SweepChart } from "./SweepChart";

export function ResultView({ job }: { job: Job }) {
  const query = useResult(job);
  return (
    <Loaded query={query} what="the result">
      {(result) => {
        if (isAnalysis(job, result)) return <AnalysisView job={job} result={result} />;
        if (job.state === "succeeded" && result.summary) {
          if (job.kind === "sensitivity") return <SensitivityView summary={result.summary as Sensitivity} />;
          if (job.kind === "study") return <StudyView study={result.summary as Study} />;
        }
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

function Points({ job, result: sampled }: { job: Job; result: Result }) {
  const [view, changeView] = useView();
  const decision = decisionOf(job, sampled);
  const wanted = view.get("point") ?? decision?.answers[0]?.point.index.toString() ?? null;
  const isWanted = ({ index }: Point) => String(index) === wanted;
  // A large job is thinned, and the point that the address names may not be among those that were kept.
  const lacking = wanted !== null && !sampled.points.some(isWanted);
  const extra = useQuery({ ...pointQuery(job.id, Number(wanted)), enabled: lacking });
  const result = useMemo(
    () =>
      lacking && extra.data
        ? { ...sampled, points: [...sampled.points, extra.data].sort((a, b) => a.index - b.index) }
        : sampled,
    [sampled, lacking, extra.data],
  );
  const { points, metrics } = result;
  const dimensions = useDimensions(points, job.kind, job.request);
  const selected = wanted === null ? points[0] : points.find(isWanted);
  const select = (index: number) => changeView({ point: String(index) });
  const failed = points.filter(({ error }) => error).length;
  const charted = dimensions.length > 0 && job.progress.total > 1 && failed < points.length;
  const caption = captionOf(job, result);
  const sensitivity = job.source === "simulated" && job.state === "succeeded" && selected && !selected.error && (
    <AskSensitivity job={job} point={selected.index} />
  );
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
      {lacking && extra.error && <Failed title={`Could not show point ${wanted}`} error={extra.error} />}
      {decision ? (
        <>
          <Answer decision={decision} onSelect={select} />
          <div className="halves top">
            <TradeOff
              job={job}
              result={result}
              decision={decision}
              dimensions={dimensions}
              selected={selected?.index}
              onSelect={select}
            />
            {sensitivity}
          </div>
        </>
      ) : (
        <RequirementsCard job={job} result={result} dimensions={dimensions} onSelect={select} />
      )}
      <div className={charted ? "split" : undefined}>
        {charted && (
          <SweepChart job={job} result={result} dimensions={dimensions} selected={selected?.index} onSelect={select} />
        )}
        {selected && <PointPanel jobId={job.id} point={selected} metrics={metrics} dimensions={dimensions} />}
      </div>
      {selected && (
        <PointViews
          kind={job.source === "imported" ? undefined : job.kind}
          jobId={job.id}
          index={selected.index}
          subject={jobTitle(job)}
          caption={caption}
          chosen={view.has("point") || job.progress.total === 1}
          onChoose={() => select(selected.index)}
        />
      )}
      {!decision && sensitivity}
      <Card title="Points" actions={!charted && csv}>
        <PointTable result={result} dimensions={dimensions} selected={selected?.index} onSelect={select} />
        <p className="hint">{caption}</p>
      </Card>
    </>
  );
}
