import { Stethoscope } from "lucide-react";
import { useState } from "react";
import { Link, useLocation } from "react-router";
import { useMayWrite } from "../api/caller";
import { useJobsById } from "../api/jobs";
import { formLink } from "../form/draft";
import { jobTitle, SourceBadge } from "../jobs/badges";
import { useRun } from "../jobs/useRun";
import { count } from "../text/words";
import { Choice } from "../ui/Choice";
import { listIn, useView } from "../ui/hooks";
import { Card, Page } from "../ui/Page";
import { Empty, Failed, Warnings } from "../ui/states";
import { useCandidates } from "./candidates";
import { Calibrate } from "./nextSteps";
import { checkRequest } from "./requests";

const shownRuns = 50;

/** Between a log and its verdict: which machine should these measurements be held against? */
export function CheckPage() {
  const [view, changeView] = useView();
  const asked = listIn(view, "jobs");
  // What the import left out comes with the navigation, and outlives a change of the address.
  const [description] = useState<string | undefined>(useLocation().state?.description);
  const { found: jobs, gone } = useJobsById(asked.slice(0, shownRuns));
  const ids = asked.filter((id) => !gone.includes(id));
  const { machines, suggestion } = useCandidates(jobs);
  const machine = view.get("machine") ?? suggestion?.name ?? "";
  const run = useRun();
  const mayWrite = useMayWrite();

  if (ids.length === 0) {
    return (
      <Page title="Check measurements">
        <Empty title="No measurements are chosen">
          <Link to="/">Paste a log</Link>, or tick some <Link to="/jobs?source=imported">imported runs</Link>.
        </Empty>
      </Page>
    );
  }
  return (
    <Page title="Check measurements">
      <div className="halves top">
        <div className="stack">
          <Card title="What were they measured on?">
            <p>Dryrack simulates the same points on this machine, and says whether yours is as fast as it should be.</p>
            <div className="toolbar">
              <Choice
                label="Machine"
                none={suggestion ? undefined : "As the logs show"}
                wide
                value={machine}
                options={machines.map(({ name, description }) => ({
                  value: name,
                  label: `${name}: ${description.slice(0, 70)}`,
                }))}
                onChange={(name) => changeView({ machine: name })}
              />
              <button
                type="button"
                className="primary"
                disabled={!mayWrite || run.isPending}
                onClick={() => run.mutate({ ...checkRequest(ids, machine || undefined), description })}
              >
                <Stethoscope /> Check
              </button>
            </div>
            {suggestion?.name === machine && (
              <p>The logs do not name their hardware. This is only a suggestion: {suggestion.why}.</p>
            )}
            {machine && (
              <p className="hint">
                {machines.find(({ name }) => name === machine)?.description} If yours differs, as in its link rate,{" "}
                <Link to={formLink(checkRequest(ids, machine))}>change its values first</Link>.
              </p>
            )}
            {run.error && <Failed title="The check was not started" error={run.error} />}
          </Card>
          {machine && <Calibrate jobs={ids} machine={machine} />}
        </div>
        <Card title="Measurements">
          <ul className="plain stack tight">
            {jobs.map((job) => (
              <li key={job.id} className="row">
                <Link to={`/jobs/${job.id}`}>{jobTitle(job)}</Link> <SourceBadge source={job.source} />
                <span className="hint">{count(job.progress.total, "point")}</span>
                <Warnings warnings={job.details.warnings ? [job.details.warnings] : []} />
              </li>
            ))}
          </ul>
          {asked.length > shownRuns && <p className="hint">And {asked.length - shownRuns} more.</p>}
          <Warnings
            warnings={[description ?? [], gone.map((id) => `Left out, since it no longer exists: ${id}`)].flat()}
          />
        </Card>
      </div>
    </Page>
  );
}
