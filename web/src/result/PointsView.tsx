import { useQuery } from "@tanstack/react-query";
import { useMemo } from "react";
import { isActive } from "../api/jobs";
import { fetchExport, pointQuery } from "../api/results";
import type { Job, Point, Result } from "../api/types";
import { Answer, decisionOf } from "../choose/Answer";
import { AskSensitivity } from "../choose/SensitivityView";
import { TradeOff } from "../choose/TradeOff";
import { jobTitle } from "../jobs/badges";
import { count, fileStem } from "../text/words";
import { DownloadButton } from "../ui/download";
import { useView } from "../ui/hooks";
import { Card } from "../ui/Page";
import { Failed, Notice } from "../ui/states";
import { captionOf, useDimensions } from "./controls";
import { PointPanel } from "./PointPanel";
import { PointTable } from "./PointTable";
import { hasView, PointViews } from "./PointViews";
import { RequirementsCard } from "./RequirementsCard";
import { SweepChart } from "./SweepChart";

export function PointsView({ job, result: sampled }: { job: Job; result: Result }) {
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
  const panel = selected && <PointPanel jobId={job.id} point={selected} metrics={metrics} dimensions={dimensions} />;
  const views = selected && (
    <PointViews
      kind={job.source === "imported" ? undefined : job.kind}
      jobId={job.id}
      index={selected.index}
      subject={jobTitle(job)}
      caption={caption}
      chosen={view.has("point") || job.progress.total === 1}
      onChoose={() => select(selected.index)}
    />
  );
  // With no sweep to chart, the timeline or the source is what the reader came for.
  const beside = job.progress.total === 1 && failed === 0 && job.source === "simulated" && hasView(job.kind);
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
      {beside ? (
        <div className="split reversed">
          {panel}
          <div className="stack">{views}</div>
        </div>
      ) : (
        <>
          <div className={charted ? "split" : undefined}>
            {charted && (
              <SweepChart
                job={job}
                result={result}
                dimensions={dimensions}
                selected={selected?.index}
                onSelect={select}
              />
            )}
            {panel}
          </div>
          {views}
        </>
      )}
      {!decision && sensitivity}
      <Card title="Points" actions={!charted && csv}>
        <PointTable result={result} dimensions={dimensions} selected={selected?.index} onSelect={select} />
        <p className="hint">{caption}</p>
      </Card>
    </>
  );
}
