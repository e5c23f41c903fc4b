import { GitCompareArrows, Stethoscope } from "lucide-react";
import { useEffect } from "react";
import { Link, useNavigate, useParams } from "react-router";
import { useMayWrite } from "../api/caller";
import { isNotFound } from "../api/client";
import { requestOf, useJob } from "../api/jobs";
import { fetchExport, fetchLog, useResult } from "../api/results";
import type { Job } from "../api/types";
import { loadChart } from "../charts/ChartCard";
import { checkLink } from "../check/requests";
import { decisionOf } from "../choose/Answer";
import { ResultView } from "../result/ResultView";
import { formatTime } from "../text/quantities";
import { fileStem, formatInstant } from "../text/words";
import { DownloadButton } from "../ui/download";
import { Fact, Facts } from "../ui/Facts";
import { Page } from "../ui/Page";
import { RequestText } from "../ui/RequestText";
import { Loaded, Notice } from "../ui/states";
import { BaselineButton } from "./BaselineButton";
import { jobTitle, Labels, Progress, SourceBadge, StateBadge } from "./badges";
import { Elsewhere } from "./Elsewhere";
import { HardwareLinks, measuredAt } from "./hardware";
import { JobActions } from "./JobActions";

export function JobPage() {
  const { id = "" } = useParams();
  const query = useJob(id);
  useEffect(() => void loadChart(), []);
  if (isNotFound(query.error)) {
    return (
      <Page title="No such job">
        <p>
          It may have been deleted. Look for it in the <Link to="/jobs">list of runs</Link>.
        </p>
      </Page>
    );
  }
  return (
    <div className="stack">
      <Loaded query={query} what="the job">
        {(job) => <JobView key={job.id} job={job} />}
      </Loaded>
    </div>
  );
}

function JobView({ job }: { job: Job }) {
  const navigate = useNavigate();
  const { startedAt, finishedAt } = job;
  const request = requestOf(job);
  const mayWrite = useMayWrite();
  const decision = decisionOf(job, useResult(job).data);
  const actions = (
    <>
      {mayWrite && job.source !== "simulated" && job.state === "succeeded" && (
        <Link className="button primary" to={checkLink([job.id])}>
          <Stethoscope /> Check or calibrate
        </Link>
      )}
      {job.state === "succeeded" && job.kind !== "check" && (
        <DownloadButton
          label="Report"
          large
          fileName={`${fileStem(jobTitle(job))}.html`}
          content={() => fetchExport(job.id, "html")}
        />
      )}
      <Link className="button" to={`/compare?jobs=${job.id}`}>
        <GitCompareArrows /> Compare with…
      </Link>
      {mayWrite && job.state === "succeeded" && <BaselineButton job={job.id} />}
      <JobActions job={job} onDeleted={() => navigate("/jobs", { replace: true })} />
    </>
  );
  return (
    <Page title={jobTitle(job)} actions={actions}>
      {request.description && <p className="lede">{request.description}</p>}
      <div className="card job-facts">
        <Facts>
          <Fact name="State">
            <output>
              <StateBadge job={job} missed={decision && !decision.met} />
            </output>
          </Fact>
          <Fact name="Progress">
            <Progress job={job} />
          </Fact>
          <Fact name="Source">
            <SourceBadge source={job.source} />
          </Fact>
          <Fact name="Kind">{job.kind}</Fact>
          {Object.keys(job.machines).length > 0 && (
            <Fact name="Machine">
              <HardwareLinks job={job} />
            </Fact>
          )}
          {job.details.device && <Fact name="Device">{job.details.device}</Fact>}
          {job.details.measuredAt && <Fact name="Measured">{formatInstant(measuredAt(job))}</Fact>}
          {job.source === "imported" && (
            <Fact name="Original">
              <DownloadButton
                label="Log"
                fileName={`${fileStem(jobTitle(job))}.txt`}
                content={() => fetchLog(job.id)}
              />
            </Fact>
          )}
          <Fact name="Owner">{job.owner}</Fact>
          <Fact name="Submitted">{formatInstant(job.createdAt)}</Fact>
          {startedAt && finishedAt && job.source !== "imported" && (
            <Fact name="Ran for">{formatTime((Date.parse(finishedAt) - Date.parse(startedAt)) * 1000)}</Fact>
          )}
          {Object.keys(job.labels).length > 0 && (
            <Fact name="Labels">
              <div className="row">
                <Labels job={job} />
              </div>
            </Fact>
          )}
        </Facts>
      </div>
      {job.error && <Notice tone="error">{job.error}</Notice>}
      {job.details.warnings && <Notice tone="warning">Its import warned: {job.details.warnings}</Notice>}
      <Elsewhere job={job} />
      <ResultView job={job} />
      <details className="card">
        <summary>Request</summary>
        <RequestText request={request} />
      </details>
    </Page>
  );
}
