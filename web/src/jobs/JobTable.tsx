import { Link } from "react-router";
import type { Job } from "../api/types";
import { formatInstant } from "../text/words";
import { jobTitle, Labels, Progress, SourceBadge, StateBadge } from "./badges";
import { hardwareOf } from "./hardware";
import { JobActions } from "./JobActions";

interface Props {
  jobs: Job[];
  filters: URLSearchParams;
  ticked: string[];
  onTick: (ticked: string[]) => void;
}

export function JobTable({ jobs, filters, ticked, onTick }: Props) {
  return (
    <div className="card flush">
      <table className="jobs" aria-label="Runs">
        <thead>
          <tr>
            <th className="job-tick">
              <span className="unseen">Ticked</span>
            </th>
            <th>Run</th>
            <th>Kind and machine</th>
            <th>State</th>
            <th>Progress</th>
            <th>Submitted</th>
            <th>
              <span className="unseen">Actions</span>
            </th>
          </tr>
        </thead>
        <tbody>
          {jobs.map((job) => (
            <tr key={job.id}>
              <td className="job-tick">
                <input
                  type="checkbox"
                  aria-label={`Tick: ${jobTitle(job)}`}
                  checked={ticked.includes(job.id)}
                  onChange={({ target }) =>
                    onTick(target.checked ? [...ticked, job.id] : ticked.filter((id) => id !== job.id))
                  }
                />
              </td>
              <td className="job-name">
                <Link to={`/jobs/${job.id}`}>{jobTitle(job)}</Link>
                <div className="row">
                  <SourceBadge source={job.source} />
                  <Labels job={job} within={filters} />
                </div>
              </td>
              <td className="job-kind">
                {job.kind}
                <p className="hint">{hardwareOf(job)}</p>
              </td>
              <td>
                <StateBadge job={job} />
              </td>
              <td>
                <Progress job={job} />
              </td>
              <td>
                <time dateTime={job.createdAt}>{formatInstant(job.createdAt)}</time>
              </td>
              <td className="job-actions">
                <div className="row end">
                  <JobActions job={job} compact />
                </div>
              </td>
            </tr>
          ))}
        </tbody>
      </table>
    </div>
  );
}
