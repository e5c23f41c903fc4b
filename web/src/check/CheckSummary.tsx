import { useMayWrite } from "../api/caller";
import { fetchExport } from "../api/results";
import type { Check, Job } from "../api/types";
import { useRun } from "../jobs/useRun";
import { merged } from "../schema/json";
import { sentence } from "../text/words";
import { DownloadButton } from "../ui/download";
import { Card } from "../ui/Page";
import { Failed, Warnings } from "../ui/states";
import { Verdict } from "../ui/Verdict";
import { checkRequest } from "./requests";

type Cause = Check["causes"][number];

export function CheckSummary({ check, job, jobs }: { check: Check; job: Job; jobs: string[] }) {
  const run = useRun();
  const mayWrite = useMayWrite();
  const { machine, overrides } = job.request;
  const suspects = check.suspects ?? [];
  const assume = (cause: Cause) =>
    run.mutate({
      ...checkRequest(jobs, machine, merged(overrides ?? {}, cause.overrides)),
      description: `Assuming: ${cause.name}`,
    });

  return (
    <Card title="Verdict" lead={<Verdict verdict={check.verdict} />}>
      <p>{sentence(check.explanation)}</p>
      {!machine && check.machine && <p className="hint">The logs show {check.machine}, so that was simulated.</p>}
      {suspects.length > 0 && (
        <div>
          <h3>Suspect hosts</h3>
          <ul className="plain">
            {suspects.map(({ host, evidence }) => (
              <li key={host}>
                <strong>{host}</strong> {evidence}
              </li>
            ))}
          </ul>
        </div>
      )}
      {check.causes.length > 0 && (
        <div>
          <h3>Causes, the likeliest first</h3>
          {check.nextStep && (
            <p>
              {check.nextStep.why} <code>{check.nextStep.command}</code>
            </p>
          )}
          <ol className="plain">
            {check.causes.map((cause, rank) => (
              <li key={cause.name}>
                <details className="tree" open={rank === 0}>
                  <summary>{sentence(cause.name)}</summary>
                  <div className="stack tight">
                    {cause.evidence.split("\n").map((line) => (
                      <p key={line}>{sentence(line)}</p>
                    ))}
                    <p>
                      <strong>Try: </strong> {cause.remedy}
                    </p>
                    {mayWrite && Object.keys(cause.overrides).length > 0 && (
                      <div>
                        <button type="button" className="small" disabled={run.isPending} onClick={() => assume(cause)}>
                          Check again, assuming this
                        </button>
                      </div>
                    )}
                  </div>
                </details>
              </li>
            ))}
          </ol>
        </div>
      )}
      <div className="row">
        <DownloadButton label="Report" fileName="check.html" content={() => fetchExport(job.id, "html")} />
        <DownloadButton label="Markdown" fileName="check.md" content={() => fetchExport(job.id, "markdown")} />
      </div>
      {run.error && <Failed title="The check was not started" error={run.error} />}
      <Warnings warnings={check.standouts} />
      {check.jobs.length > 1 && (
        <details>
          <summary>Each of the {check.jobs.length} runs</summary>
          <ul className="plain entrants">
            {check.jobs.map(({ job, name, verdict, explanation, causes }) => (
              <li key={job}>
                <span>{name}</span>
                <p>
                  <Verdict verdict={verdict} /> {sentence(explanation)}{" "}
                  {causes.length > 0 && `Likely: ${causes.map(({ name }) => name).join("; ")}.`}
                </p>
              </li>
            ))}
          </ul>
        </details>
      )}
    </Card>
  );
}
