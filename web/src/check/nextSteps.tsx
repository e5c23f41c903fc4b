import { SlidersHorizontal, Telescope } from "lucide-react";
import { type ReactNode, useState } from "react";
import { useMayWrite } from "../api/caller";
import { useAllMachines } from "../api/catalogue";
import { useJobsById } from "../api/jobs";
import type { Job } from "../api/types";
import { jobTitle } from "../jobs/badges";
import { useRun } from "../jobs/useRun";
import { NameTaken } from "../machines/NameTaken";
import { freeName } from "../machines/values";
import { Entry } from "../ui/Choice";
import { Card } from "../ui/Page";
import { Failed } from "../ui/states";
import { calibrationRequest, largest, predictionRequest, scales } from "./requests";

interface StepProps {
  title: string;
  about: string;
  action: ReactNode;
  request: () => object;
  children: ReactNode;
  /** Stands below the setting, and while it is not `ready` holds the job back. */
  note?: ReactNode;
  ready?: boolean;
}

/** A job that follows from the one in view, with its one setting already filled in. */
function Step({ title, about, action, request, children, note, ready = true }: StepProps) {
  const run = useRun();
  if (!useMayWrite()) return null;
  return (
    <Card title={title}>
      <p>{about}</p>
      <form
        className="toolbar"
        onSubmit={(event) => {
          event.preventDefault();
          run.mutate(request());
        }}
      >
        {children}
        <button type="submit" disabled={run.isPending || !ready}>
          {action}
        </button>
      </form>
      {note}
      {run.error && <Failed title="The job was not started" error={run.error} />}
    </Card>
  );
}

export function Calibrate({ jobs, machine, overrides }: { jobs: string[]; machine: string; overrides?: unknown }) {
  const [typed, setTyped] = useState<string>();
  const [agreedTo, setAgreedTo] = useState<string>();
  const machines = useAllMachines();
  const name = typed ?? freeName(machine, machines.data ?? []);
  const holder = machines.data?.find((other) => other.name === name);
  const agreed = agreedTo === name;
  return (
    <Step
      title="Fit a machine to these measurements"
      about={`Calibration starts from ${machine}, and saves a machine that can predict larger runs.`}
      action={
        <>
          <SlidersHorizontal /> Calibrate
        </>
      }
      note={
        holder && <NameTaken holder={holder} agreed={agreed} onAgree={(yes) => setAgreedTo(yes ? name : undefined)} />
      }
      ready={machines.isSuccess && !machines.isFetching && (!holder || agreed)}
      request={() => calibrationRequest(jobs, name, machine, overrides)}
    >
      <Entry label="Save it as" className="search" required value={name} onChange={setTyped} />
    </Step>
  );
}

/** Offers the `measured` workload, or failing that another that scales, on more nodes than any of the `fitted` jobs had. */
export function Predict({ measured: shown, fitted, machine }: { measured: Job; fitted: string[]; machine: string }) {
  const scalable = [shown, ...useJobsById(fitted).found].filter(({ request }) => scales(request));
  const [measured] = scalable;
  const most = Math.max(0, ...scalable.map(({ request }) => largest(request, "nodes")));
  const [typed, setTyped] = useState<string>();
  const nodes = typed ?? String(4 * most);
  if (!measured || most === 0) return null;
  return (
    <Step
      title="Predict a larger machine"
      about={`Simulate “${jobTitle(measured)}” on more nodes of ${machine}.`}
      action={
        <>
          <Telescope /> Predict
        </>
      }
      request={() => predictionRequest(measured.request, machine, Number(nodes))}
    >
      <Entry label="Nodes" type="number" min={1} required value={nodes} onChange={setTyped} />
    </Step>
  );
}
