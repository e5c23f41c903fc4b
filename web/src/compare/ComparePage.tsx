import { Link } from "react-router";
import { fetchComparisonReport, useBaselines, useComparison } from "../api/comparisons";
import { useJobsById, useRecentJobs } from "../api/jobs";
import type { Job } from "../api/types";
import { jobTitle } from "../jobs/badges";
import { formatShare } from "../text/quantities";
import { formatInstant } from "../text/words";
import { Choice } from "../ui/Choice";
import { DownloadButton } from "../ui/download";
import { listIn, useView } from "../ui/hooks";
import { Card, Page } from "../ui/Page";
import { Empty, Loaded, Notice, Warnings } from "../ui/states";
import { Verdict } from "../ui/Verdict";
import { Curves } from "./Curves";
import { overallFinding, sample } from "./entrants";
import { MetricChoice } from "./MetricChoice";
import { Differences, Entrants } from "./tables";

const tolerances = [0, 0.01, 0.03, 0.05, 0.1, 0.25].map((share) => ({
  value: String(share),
  label: formatShare(share),
}));

export function ComparePage() {
  const [view, changeView] = useView();
  const named = listIn(view, "jobs");
  const { found, gone } = useJobsById(named);
  const jobs = named.filter((id) => !gone.includes(id));
  // Another set of runs may have other metrics and paths.
  const setJobs = (next: string[]) => changeView({ jobs: next.join(","), metric: undefined, on: undefined });
  const adding = <AddRun jobs={jobs} onAdd={(job) => setJobs([...jobs, job])} />;
  return (
    <Page title="Compare" actions={adding}>
      {gone.length > 0 && (
        <Notice tone="warning">
          Left out, since {gone.length === 1 ? "it no longer exists" : "they no longer exist"}: {gone.join(", ")}.
        </Notice>
      )}
      {jobs.length < 2 ? (
        <div className="card">
          <Empty title={jobs.length === 0 ? "Choose two or more runs" : "Choose a run to compare with the first"}>
            Add them with the menu above, or tick them in the{" "}
            <Link to={`/jobs?ticked=${jobs.join(",")}`}>list of runs</Link>. The first is the reference.
          </Empty>
        </div>
      ) : (
        <Compared jobs={jobs} runs={found} onChange={setJobs} />
      )}
    </Page>
  );
}

function Compared({ jobs, runs, onChange }: { jobs: string[]; runs: Job[]; onChange: (jobs: string[]) => void }) {
  const [view, changeView] = useView();
  const tolerance = view.get("tolerance") ?? "0.03";
  const asked = { jobs: jobs.join(","), metric: view.get("metric"), on: view.get("on"), tolerance: Number(tolerance) };
  const query = useComparison({ ...asked, sample });
  return (
    <>
      <Loaded query={query} what="the comparison">
        {(comparison) => (
          <>
            <Card
              title="Verdict"
              lead={<Verdict verdict={overallFinding(comparison)} />}
              actions={
                <DownloadButton
                  label="Report"
                  fileName="comparison.html"
                  content={() => fetchComparisonReport(asked)}
                />
              }
            >
              <div className="toolbar">
                <MetricChoice comparison={comparison} />
                <Choice
                  label="Same within"
                  value={tolerance}
                  options={tolerances}
                  onChange={(share) => changeView({ tolerance: share })}
                />
              </div>
              <Entrants comparison={comparison} jobs={jobs} runs={runs} onChange={onChange} />
              {overallFinding(comparison) !== comparison.verdict && (
                <p className="hint">
                  A gate in CI says <strong>{comparison.verdict}</strong> of this. It fails a run that is worse at any
                  point or lacks one, whatever it gains elsewhere, and it does not ask whether the tasks are the same.
                </p>
              )}
              <Warnings warnings={comparison.warnings} />
            </Card>
            {comparison.verdicts.slice(1).some((verdict) => verdict !== "incomparable") && (
              <Curves comparison={comparison} runs={runs} />
            )}
            <Differences comparison={comparison} />
          </>
        )}
      </Loaded>
      {query.error && (
        <p>
          Go back to the <Link to={`/compare?jobs=${jobs.join(",")}`}>usual settings</Link>, or{" "}
          <Link to="/jobs">tick other runs</Link>.
        </p>
      )}
    </>
  );
}

function AddRun({ jobs, onAdd }: { jobs: string[]; onAdd: (job: string) => void }) {
  const baselines = useBaselines().data ?? [];
  const recent = useRecentJobs({ state: "succeeded", limit: 50 }).data ?? [];
  const options = [
    ...baselines.map(({ name }) => ({ value: `baseline:${name}`, label: `Baseline ${name}` })),
    ...recent.map((job) => ({
      value: job.id,
      label: `${jobTitle(job)} (${job.source}, ${formatInstant(job.createdAt)})`,
    })),
  ];
  return (
    <Choice
      label="Add a run"
      none="Choose…"
      value=""
      options={options.filter(({ value }) => !jobs.includes(value))}
      onChange={onAdd}
    />
  );
}
