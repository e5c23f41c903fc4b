import { useQueries } from "@tanstack/react-query";
import { SlidersHorizontal, Telescope } from "lucide-react";
import { type ReactNode, useState } from "react";
import { useMayWrite } from "../api/caller";
import { jobQuery } from "../api/jobs";
import type { Job } from "../api/types";
import { jobTitle } from "../jobs/badges";
import { useRun } from "../jobs/useRun";
import { Entry } from "../ui/Choice";
import { Card } from "../ui/Page";
import { Failed } from "../ui/states";
import { calibrationRequest, largest, predictionRequest } from "./requests";

interface StepProps {
  title: string;
  about: string;
  action: ReactNode;
  request: () => object;
  children: ReactNode;
}

/** A job that follows from the one in view, with its one setting already filled in. */
function Step({ title, about, action, request, children }: StepProps) {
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
        <button type="submit" disabled={run.isPending}>
          {action}
        </button>
      </form>
      {run.error && <Failed title="The job was not started" error={run.error} />}
    </Card>
  );
}

export function Calibrate({ jobs, machine, overrides }: { jobs: string[]; machine: string; overrides?: unknown }) {
  const [typed, setTyped] = useState<string>();
  const name = typed ?? `my-${machine.replace(/^my-|@\d+$/g, "")}`;
  return (
    <Step
      title="Fit a machine to these measurements"
      about={`Calibration starts from ${machine}, and saves a machine that can predict larger runs.`}
      action={
        <>
          <SlidersHorizontal /> Calibrate
        </>
      }
      request={() => calibrationRequest(jobs, name, machine, overrides)}
    >
      <Entry label="Save it as" className="search" required value={name} onChange={setTyped} />
    </Step>
  );
}

/** Offers the `measured` workload on more nodes than any of the `fitted` jobs had. */
export function Predict({ measured, fitted, machine }: { measured: Job; fitted: string[]; machine: string }) {
  const others = useQueries({ queries: fitted.map(jobQuery) }).flatMap(({ data }) => data ?? []);
  const most = Math.max(...[measured, ...others].map(({ request }) => largest(request, "nodes")));
  const [typed, setTyped] = useState<string>();
  const nodes = typed ?? String(4 * most);
  if (most === 0) return null;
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
