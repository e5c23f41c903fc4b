import { CircleStop, RotateCw, Trash2 } from "lucide-react";
import { useState } from "react";
import { Link } from "react-router";
import { useMayWrite } from "../api/caller";
import { isConflict } from "../api/client";
import { isActive, useCancel, useDelete } from "../api/jobs";
import type { Job } from "../api/types";
import { formLink } from "../form/draft";
import { Dialog } from "../ui/Dialog";
import { Failed } from "../ui/states";
import { jobTitle } from "./badges";
import { pinnedRequest } from "./hardware";

interface Props {
  job: Job;
  /** Icons only, for a row of the list. */
  compact?: boolean;
  onDeleted?: () => void;
}

export function JobActions({ job, compact, onDeleted }: Props) {
  const cancel = useCancel(job.id);
  const deletion = useDelete(job.id, onDeleted);
  const mayWrite = useMayWrite();
  const mayChange = useMayWrite(job.owner);
  const [confirming, setConfirming] = useState(false);
  const refused = [cancel, deletion].find(({ error }) => error);
  const again = job.source === "imported" ? "Simulate it" : "Run again";
  const look = (action: string) =>
    compact
      ? { className: "button icon", title: action, "aria-label": `${action}: ${jobTitle(job)}` }
      : { className: "button" };

  return (
    <>
      {mayChange && isActive(job) && (
        <button type="button" {...look("Cancel")} disabled={cancel.isPending} onClick={() => cancel.mutate()}>
          <CircleStop /> {!compact && "Cancel"}
        </button>
      )}
      {mayWrite && (
        <Link {...look(again)} to={formLink(pinnedRequest(job))}>
          <RotateCw /> {!compact && again}
        </Link>
      )}
      {mayChange && (
        <button type="button" {...look("Delete")} disabled={deletion.isPending} onClick={() => setConfirming(true)}>
          <Trash2 /> {!compact && "Delete"}
        </button>
      )}
      {confirming && (
        <Dialog title="Delete this job?" onClose={() => setConfirming(false)}>
          <p>“{jobTitle(job)}” and all its results will be removed for good.</p>
          <div className="row end">
            <button type="submit">Keep it</button>
            <button type="submit" className="danger" onClick={() => deletion.mutate()}>
              Delete job
            </button>
          </div>
        </Dialog>
      )}
      {refused?.error && (
        <Dialog title={jobTitle(job)} onClose={refused.reset}>
          <Failed title={`The job was not ${refused === cancel ? "cancelled" : "deleted"}`} error={refused.error} />
          {isConflict(refused.error) && <Link to="/baselines">See the baselines</Link>}
          <div className="row end">
            <button type="submit">Close</button>
          </div>
        </Dialog>
      )}
    </>
  );
}
