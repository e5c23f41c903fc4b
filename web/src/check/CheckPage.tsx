import { useQueries } from "@tanstack/react-query";
import { Stethoscope } from "lucide-react";
import { useState } from "react";
import { Link, useLocation } from "react-router";
import { useMayWrite } from "../api/caller";
import { useCatalogue, useMachines } from "../api/catalogue";
import { jobQuery } from "../api/jobs";
import { formLink } from "../form/draft";
import { jobTitle, SourceBadge } from "../jobs/badges";
import { useRun } from "../jobs/useRun";
import { findKind } from "../schema/kinds";
import { count } from "../text/words";
import { Choice, named } from "../ui/Choice";
import { listIn, useView } from "../ui/hooks";
import { Card, Page } from "../ui/Page";
import { Empty, Failed, Warnings } from "../ui/states";
import { Calibrate } from "./nextSteps";
import { checkRequest } from "./requests";

/** Between a log and its verdict: which machine should these measurements be held against? */
export function CheckPage() {
  const [view, changeView] = useView();
  const ids = listIn(view, "jobs");
  // The importer's warnings come with the navigation, and outlive a change of the address.
  const [warnings] = useState<string[]>(useLocation().state?.warnings ?? []);
  const queries = useQueries({ queries: ids.slice(0, 50).map(jobQuery) });
  const jobs = queries.flatMap(({ data }) => data ?? []);
  const failure = queries.find(({ error }) => error)?.error;
  const catalogue = useCatalogue().data;
  const type = catalogue && findKind(catalogue, jobs[0]?.kind ?? "")?.machineType;
  const machines = useMachines().data?.filter((machine) => !type || machine.type === type) ?? [];
  const machine = view.get("machine") ?? "";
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
                none="As the logs show"
                value={machine}
                options={named(machines.map(({ name }) => name))}
                onChange={(name) => changeView({ machine: name })}
              />
              <button
                type="button"
                className="primary"
                disabled={!mayWrite || run.isPending}
                onClick={() => run.mutate(checkRequest(ids, machine || undefined))}
              >
                <Stethoscope /> Check
              </button>
            </div>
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
              </li>
            ))}
          </ul>
          {ids.length > queries.length && <p className="hint">And {ids.length - queries.length} more.</p>}
          {failure && <Failed title="Could not load a run" error={failure} />}
          <Warnings warnings={warnings} />
        </Card>
      </div>
    </Page>
  );
}
