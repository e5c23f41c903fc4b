import { Ban, CircleCheck, CircleX, Clock, LoaderCircle, TriangleAlert } from "lucide-react";
import type { ReactNode } from "react";
import { Link } from "react-router";
import { isActive } from "../api/jobs";
import type { Job, JobState } from "../api/types";
import { count, humanise } from "../text/words";
import { Verdict } from "../ui/Verdict";

export const stateIcons: Record<JobState, ReactNode> = {
  queued: <Clock />,
  running: <LoaderCircle className="spin" />,
  succeeded: <CircleCheck />,
  failed: <CircleX />,
  cancelled: <Ban />,
};

export const sources: Job["source"][] = ["simulated", "measured", "imported"];

export function jobTitle(job: Job): string {
  return job.name || job.kind;
}

/** A goal looks for one point that meets the requirements, and expects others to miss them. */
function missesRequirements({ request, unmet, progress }: Job): boolean {
  return unmet > 0 && (!request.goal || unmet === progress.done);
}

export function StateBadge({ job, missed = missesRequirements(job) }: { job: Job; missed?: boolean }) {
  const { state, verdict } = job;
  if (verdict) return <Verdict verdict={verdict} />;
  if (state === "succeeded" && missed) {
    return (
      <span className="state warned">
        <TriangleAlert /> Requirements missed
      </span>
    );
  }
  return (
    <span className={`state ${state}`}>
      {stateIcons[state]} {humanise(state)}
    </span>
  );
}

export function SourceBadge({ source }: { source: Job["source"] }) {
  return <span className={`tag source ${source}`}>{source}</span>;
}

export function Progress({ job }: { job: Job }) {
  const { done, total } = job.progress;
  return (
    <div className="progress">
      {isActive(job) && <progress aria-label="Points done" value={done} max={total} />}
      <span>
        {done < total && `${done.toLocaleString("en-GB")} of `}
        {count(total, "point")}
      </span>
    </div>
  );
}

/** A job's labels, each a link to the jobs that share it. `within` holds the filters to keep. */
export function Labels({ job, within }: { job: Job; within?: URLSearchParams }) {
  return Object.entries(job.labels).map(([key, value]) => {
    const filter = new URLSearchParams(within);
    if (!filter.has("label", `${key}:${value}`)) filter.append("label", `${key}:${value}`);
    return (
      <Link key={key} className="tag" to={`/jobs?${filter}`} title="Show the jobs with this label">
        {key}: {value}
      </Link>
    );
  });
}
