import { useMayWrite } from "../api/caller";
import type { Check, Job } from "../api/types";
import { useRun } from "../jobs/useRun";
import { merged } from "../schema/json";
import { sentence } from "../text/words";
import { Failed } from "../ui/states";
import { checkRequest } from "./requests";

export function Causes({ check: { causes, nextStep }, job, jobs }: { check: Check; job: Job; jobs: string[] }) {
  const run = useRun();
  const mayWrite = useMayWrite();
  const { machine, overrides } = job.request;
  const assume = (cause: Check["causes"][number]) =>
    run.mutate({
      ...checkRequest(jobs, machine, merged(overrides ?? {}, cause.overrides)),
      description: `Assuming: ${cause.name}`,
    });
  if (causes.length === 0) return null;
  return (
    <div>
      <h3>Causes, the likeliest first</h3>
      {nextStep && (
        <>
          <p>{nextStep.why}</p>
          <pre className="command code">{nextStep.command}</pre>
        </>
      )}
      <ol className="plain">
        {causes.map((cause, rank) => (
          <li key={cause.name}>
            <details className="tree" open={rank === 0}>
              <summary>{sentence(cause.name)}</summary>
              <div className="stack tight">
                {cause.evidence.split("\n").map((line) => (
                  <p key={line}>{sentence(line)}</p>
                ))}
                {cause.quote && <blockquote className="quote code">{cause.quote}</blockquote>}
                <p>
                  <strong>Try: </strong>
                  {cause.remedy}
                </p>
                {cause.command && cause.command !== nextStep?.command && (
                  <pre className="command code">{cause.command}</pre>
                )}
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
      {run.error && <Failed title="The check was not started" error={run.error} />}
    </div>
  );
}
