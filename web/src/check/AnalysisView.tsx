import { useQuery } from "@tanstack/react-query";
import { type ReactNode, useMemo } from "react";
import { jobQuery, requestOf } from "../api/jobs";
import { usePoint } from "../api/results";
import type { Job, Result } from "../api/types";
import { captionOf, useDimensions } from "../result/controls";
import { PointTable } from "../result/PointTable";
import { member } from "../schema/json";
import { useView } from "../ui/hooks";
import { Card } from "../ui/Page";
import { Warnings } from "../ui/states";
import { AgainstExpected } from "./AgainstExpected";
import { type Calibration, CalibrationSummary } from "./CalibrationSummary";
import { type Check, CheckSummary } from "./CheckSummary";
import { MeasuredChoice } from "./MeasuredChoice";
import { Calibrate, Predict } from "./nextSteps";

/** Whether a result holds measurements against a model, as a check's and a calibration's do. */
export function isAnalysis({ summary }: Result): boolean {
  return !!summary && ("verdict" in summary || "parameters" in summary);
}

export function AnalysisView({ job, result }: { job: Job; result: Result }) {
  const [view] = useView();
  const { summary } = result;
  const check = summary?.verdict ? (summary as unknown as Check) : undefined;
  const calibration = check ? undefined : (summary as unknown as Calibration);
  const { machine = "" } = requestOf(job);
  const jobs = member(job.request.spec, "jobs") as string[];
  const drawn = [...new Set(result.points.map(({ params }) => String(params.job)))];
  // Until the reader chooses, show the measurements that decided the verdict.
  const chosen = [view.get("job"), check?.jobs.find(({ verdict }) => verdict === check.verdict)?.job, drawn[0]].find(
    (id) => id && drawn.includes(id),
  );

  return (
    <>
      {check && <CheckSummary check={check} job={job} jobs={jobs} />}
      {calibration && <CalibrationSummary calibration={calibration} />}
      {chosen && (
        <>
          {drawn.length > 1 && <MeasuredChoice ids={drawn} chosen={chosen} check={check} />}
          <Measured key={chosen} job={job} result={result} id={chosen} check={check}>
            {(measured) => (
              <div className="halves">
                {check && <Calibrate jobs={jobs} machine={machine} overrides={job.request.overrides} />}
                {calibration && measured && <Predict measured={measured} machine={calibration.machine} />}
              </div>
            )}
          </Measured>
        </>
      )}
    </>
  );
}

interface MeasuredProps {
  job: Job;
  result: Result;
  /** Of the measured job. One analysis may mix units, so each is shown by itself. */
  id: string;
  check?: Check;
  children: (measured: Job | undefined) => ReactNode;
}

function Measured({ job, result, id, check, children }: MeasuredProps) {
  const [view, changeView] = useView();
  const measured = useQuery(jobQuery(id)).data;
  const points = useMemo(
    () =>
      result.points.flatMap(({ params: { job, ...params }, ...point }) => (job === id ? [{ ...point, params }] : [])),
    [result, id],
  );
  const dimensions = useDimensions(points, measured?.kind, measured?.request.sweep);
  const selected = points.find(({ index }) => String(index) === view.get("point"));
  const select = (index: number) => changeView({ point: String(index) });
  // A calibration names the metric only in its points' details, as "time (us)".
  const [, detailed, detailedUnit] =
    /^(\w+) \((.*)\)$/.exec(String(usePoint(job.id, points[0]?.index ?? 0).data?.details.metric)) ?? [];
  const { metric = detailed ?? "value", unit = detailedUnit ?? "" } =
    check?.jobs.find((entry) => entry.job === id) ?? {};
  const metrics = Object.fromEntries(
    Object.entries(result.metrics).map(([name, about]) => [
      name,
      name.startsWith("ratio") ? about : { ...about, unit },
    ]),
  );
  const caption = `${measured?.source ?? "measured"} against ${captionOf(job, result)}`;
  const card = { subject: measured?.name ?? job.name, caption, selected: selected?.index, onSelect: select };

  return (
    <>
      <AgainstExpected
        jobId={job.id}
        points={points}
        dimensions={dimensions}
        metric={metric}
        unit={unit}
        origin={measured?.source}
        card={card}
      />
      {selected && (
        <Card title={`Point ${selected.index}`}>
          <p>{selected.error ?? selected.bottleneck}</p>
          <Warnings warnings={selected.warnings} />
        </Card>
      )}
      {children(measured)}
      <Card title="Points">
        <PointTable
          result={{ ...result, points, metrics }}
          dimensions={dimensions}
          selected={selected?.index}
          onSelect={select}
        />
        <p className="hint">{caption}</p>
      </Card>
    </>
  );
}
