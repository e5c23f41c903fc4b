import { useQuery } from "@tanstack/react-query";
import { Link } from "react-router";
import { useMayWrite } from "../api/caller";
import { useCatalogue, useMachines } from "../api/catalogue";
import { useComparison } from "../api/comparisons";
import { jobQuery } from "../api/jobs";
import type { Job } from "../api/types";
import { useUsualMachines } from "../form/start";
import { splitReference } from "../machines/values";
import { findKind } from "../schema/kinds";
import { sweepOf } from "../schema/request";
import { formatFactor } from "../text/quantities";
import { geometricMean } from "../text/statistics";
import { humanise } from "../text/words";
import { Choice, named } from "../ui/Choice";
import { useView } from "../ui/hooks";
import { Failed } from "../ui/states";
import { hardwareOf } from "./hardware";
import { useRun } from "./useRun";

const offered = 3;

/** One click from a finished job on one machine to the same workload on another, and then how the two compare. */
export function Elsewhere({ job }: { job: Job }) {
  const [view] = useView();
  const run = useRun(`?from=${job.id}`);
  const catalogue = useCatalogue().data;
  const type = catalogue && findKind(catalogue, job.kind)?.machineType;
  const [own, ...more] = Object.values(job.machines).map((reference) => splitReference(reference).name);
  const others =
    useMachines()
      .data?.filter((machine) => machine.type === type && machine.name !== own)
      .map(({ name }) => name) ?? [];
  // A kind with few examples borrows those of the kinds that share its machines.
  const kin = catalogue?.kinds.filter(({ machineType }) => machineType === type) ?? [];
  const usual = [job.kind, ...kin.map(({ name }) => name)]
    .flatMap(useUsualMachines())
    .filter((name) => others.includes(name));
  const mayWrite = useMayWrite();
  if (job.state !== "succeeded" || job.source !== "simulated" || !own || more.length > 0 || others.length === 0)
    return null;

  function tryOn(machine: string) {
    // Overrides describe the first machine, and would hide what the other one has.
    const sweep = sweepOf(job.request)
      .map((axis) => Object.fromEntries(Object.entries(axis).filter(([path]) => path.startsWith("spec."))))
      .filter((axis) => Object.keys(axis).length > 0);
    const { kind, spec, require } = job.request;
    run.mutate({
      name: `${job.name.replace(` on ${own}`, "").slice(0, 90)} on ${machine}`,
      kind,
      machine,
      spec,
      sweep,
      require,
    });
  }

  const from = view.get("from");
  return (
    <section className="stack tight" aria-label="Other hardware">
      {from && <Against from={from} job={job} />}
      {mayWrite && (
        <div className="toolbar">
          {[...new Set([...usual, ...others])].slice(0, offered).map((machine) => (
            <button key={machine} type="button" disabled={run.isPending} onClick={() => tryOn(machine)}>
              Try on {machine}
            </button>
          ))}
          {others.length > offered && (
            <Choice label="Try on another" none="Choose…" value="" options={named(others)} onChange={tryOn} />
          )}
        </div>
      )}
      {run.error && <Failed title="That machine cannot run it" error={run.error} />}
    </section>
  );
}

function Against({ from, job }: { from: string; job: Job }) {
  const jobs = `${from},${job.id}`;
  const { data } = useComparison({ jobs, sample: 1000 });
  const first = useQuery(jobQuery(from)).data;
  if (!data || !first) return null;
  const ratios = data.rows.flatMap(({ ratios }) => ratios[1] || []);
  return (
    <p className="card answer">
      {ratios.length > 0 && (
        <>
          {humanise(data.metric.name)} here is <strong>{formatFactor(geometricMean(ratios))}</strong> that on{" "}
          {hardwareOf(first)}
          {ratios.length > 1 && ", in the geometric mean"}.{" "}
        </>
      )}
      <Link to={`/compare?jobs=${jobs}`}>Compare the two</Link>
    </p>
  );
}
