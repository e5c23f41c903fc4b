import { useQuery } from "@tanstack/react-query";
import { useMemo } from "react";
import { jobQuery } from "../api/jobs";
import type { Calibration, Check, Job, Result } from "../api/types";
import { member } from "../schema/json";
import { useView } from "../ui/hooks";
import { Loaded, Warnings } from "../ui/states";
import { Verdict } from "../ui/Verdict";
import { CalibrationSummary } from "./CalibrationSummary";
import { CheckSummary } from "./CheckSummary";
import { hostsOf } from "./hosts";
import { Measured } from "./Measured";
import { MeasuredChoice } from "./MeasuredChoice";
import { Calibrate, Predict } from "./nextSteps";

/** Whether a result holds measurements against a model, as a check's and a calibration's do. */
export function isAnalysis({ kind, state }: Job, { summary }: Result): boolean {
  return !!summary && state === "succeeded" && (kind === "check" || kind === "calibration");
}

export function AnalysisView({ job, result }: { job: Job; result: Result }) {
  const [view] = useView();
  const { summary } = result;
  const check = job.kind === "check" ? (summary as Check) : undefined;
  const calibration = check ? undefined : (summary as Calibration);
  const jobs = member(job.request.spec, "jobs") as string[];
  const ids = check?.jobs.map((entry) => entry.job) ?? [
    ...new Set(result.points.map(({ params }) => String(params.job))),
  ];
  const hosts = useMemo(() => (check ? hostsOf(check) : []), [check]);
  // Until the reader chooses, show the measurements that decided the verdict.
  const deciding =
    hosts.find(({ standing, run }) => standing === "suspect" && run)?.run?.job ??
    check?.jobs.find(({ verdict }) => verdict === check.verdict)?.job;
  const chosen = ids.find((id) => id === view.get("job")) ?? deciding ?? ids[0] ?? "";
  const finding = check?.jobs.find((entry) => entry.job === chosen);
  const query = useQuery(jobQuery(chosen));

  return (
    <>
      {check && <CheckSummary check={check} job={job} jobs={jobs} hosts={hosts} chosen={chosen} />}
      {calibration && <CalibrationSummary calibration={calibration} />}
      {ids.length > 1 && <MeasuredChoice ids={ids} chosen={chosen} check={check} />}
      {ids.length > 1 && finding && (
        <p>
          <Verdict verdict={finding.verdict} /> {finding.explanation}
        </p>
      )}
      <Warnings
        warnings={finding?.standouts.filter((own) => !check?.standouts.some((told) => told.endsWith(own))) ?? []}
      />
      <Loaded query={query} what="the measured run">
        {(measured) => (
          <Measured
            key={chosen}
            job={job}
            result={result}
            measured={measured}
            earlier={ids.slice(0, ids.indexOf(chosen))}
          >
            {calibration ? (
              <Predict measured={measured} fitted={ids} machine={calibration.machine ?? calibration.base} />
            ) : (
              finding?.machine && <Calibrate jobs={jobs} machine={finding.machine} overrides={job.request.overrides} />
            )}
          </Measured>
        )}
      </Loaded>
    </>
  );
}
