import { Link, useNavigate, useParams } from "react-router";
import { isNotFound } from "../api/client";
import { requestOf, useJob } from "../api/jobs";
import type { Job } from "../api/types";
import { ResultView } from "../result/ResultView";
import { formatTime } from "../text/quantities";
import { formatInstant } from "../text/words";
import { Fact, Facts } from "../ui/Facts";
import { Page } from "../ui/Page";
import { RequestText } from "../ui/RequestText";
import { Loaded, Notice } from "../ui/states";
import { jobTitle, Labels, Progress, SourceBadge, StateBadge } from "./badges";
import { JobActions } from "./JobActions";

export function JobPage() {
  const { id = "" } = useParams();
  const query = useJob(id);
  if (isNotFound(query.error)) {
    return (
      <Page title="No such job">
        <p>
          It may have been deleted. Look for it in the <Link to="/jobs">list of jobs</Link>.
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
  return (
    <Page
      title={jobTitle(job)}
      actions={<JobActions job={job} onDeleted={() => navigate("/jobs", { replace: true })} />}
    >
      {request.description && <p className="lede">{request.description}</p>}
      <div className="card job-facts">
        <Facts>
          <Fact name="State">
            <output>
              <StateBadge state={job.state} />
            </output>
          </Fact>
          <Fact name="Progress">
            <Progress job={job} />
          </Fact>
          <Fact name="Source">
            <SourceBadge source={job.source} />
          </Fact>
          <Fact name="Kind">{job.kind}</Fact>
          {request.machine && <Fact name="Machine">{request.machine}</Fact>}
          <Fact name="Submitted">{formatInstant(job.createdAt)}</Fact>
          {startedAt && finishedAt && (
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
      <ResultView job={job} title={jobTitle(job)} />
      <details className="card">
        <summary>Request</summary>
        <RequestText request={request} />
      </details>
    </Page>
  );
}
