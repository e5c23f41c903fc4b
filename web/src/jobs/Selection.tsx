import { GitCompareArrows, Stethoscope } from "lucide-react";
import { Link } from "react-router";
import { useMayWrite } from "../api/caller";
import { useJobsById } from "../api/jobs";
import type { Job } from "../api/types";
import { checkLink } from "../check/requests";
import { count } from "../text/words";

interface Props {
  ticked: string[];
  /** The jobs in view. Those ticked under other filters are not among them. */
  jobs: Job[];
  onClear: () => void;
}

/** What can be done with the ticked runs. */
export function Selection({ ticked: named, jobs, onClear }: Props) {
  const mayWrite = useMayWrite();
  // Those out of view are looked up, since one may have been deleted.
  const { gone, found } = useJobsById(named.filter((id) => !jobs.some((job) => job.id === id)));
  const ticked = named.filter((id) => !gone.includes(id));
  if (ticked.length === 0) return null;
  const measured = ![...jobs, ...found].some(({ id, source }) => ticked.includes(id) && source === "simulated");
  return (
    <section className="card heading selection" aria-label="Ticked runs">
      <span>
        <strong>{count(ticked.length, "run")} ticked.</strong>{" "}
        {ticked.length < 2 ? "Tick another to compare." : "The first is the reference."}
      </span>
      <div className="row">
        <button type="button" onClick={onClear}>
          Clear
        </button>
        {measured && mayWrite && (
          <Link className="button" to={checkLink(ticked)}>
            <Stethoscope /> Check or calibrate
          </Link>
        )}
        {ticked.length > 1 && (
          <Link className="button primary" to={`/compare?jobs=${ticked.join(",")}`}>
            <GitCompareArrows /> Compare
          </Link>
        )}
      </div>
    </section>
  );
}
