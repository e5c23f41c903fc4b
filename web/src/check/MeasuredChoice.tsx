import { useQueries } from "@tanstack/react-query";
import { Link } from "react-router";
import { jobQuery } from "../api/jobs";
import type { Check } from "../api/types";
import { Choice } from "../ui/Choice";
import { useView } from "../ui/hooks";

/** Which of an analysis's measured jobs to chart. */
export function MeasuredChoice({ ids, chosen, check }: { ids: string[]; chosen: string; check?: Check }) {
  const [, changeView] = useView();
  // A check's summary has the names already.
  const jobs = useQueries({ queries: check ? [] : ids.map(jobQuery) });
  const options = ids.map((id, i) => {
    const entry = check?.jobs[i];
    return {
      value: id,
      label: entry ? `${entry.name} (${entry.verdict.replaceAll("-", " ")})` : (jobs[i]?.data?.name ?? id),
    };
  });
  return (
    <div className="toolbar">
      <Choice
        label="Measurements"
        wide
        value={chosen}
        options={options}
        onChange={(job) => changeView({ job, point: undefined })}
      />
      <Link className="button" to={`/jobs/${chosen}`}>
        Open that run
      </Link>
    </div>
  );
}
