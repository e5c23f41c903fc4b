import { useAbleMachines, useCatalogue, useMachines } from "../api/catalogue";
import { requestOf, useRecentJobs } from "../api/jobs";
import type { Job } from "../api/types";
import { useUsualMachines } from "../form/start";
import { splitReference } from "../machines/values";
import { findKind } from "../schema/kinds";

/** The machines that could have given these measurements, and one to suggest where the logs name no hardware. */
export function useCandidates(measured: Job[]) {
  const first = measured.find(({ state }) => state === "succeeded");
  const catalogue = useCatalogue().data;
  const type = catalogue && findKind(catalogue, first?.kind ?? "")?.machineType;
  const ofType = useMachines().data?.filter((machine) => !type || machine.type === type) ?? [];
  const able = useAbleMachines(type ? first?.request : undefined, ofType);
  const machines = able?.length ? able : ofType;
  const checked = useRecentJobs({ kind: "check", limit: 20 }).data ?? [];
  const usual = useUsualMachines()(first?.kind);
  const suggestions = [
    ...checked.map((check) => ({
      name: splitReference(requestOf(check).machine ?? "").name,
      why: "a recent check took it",
    })),
    ...machines
      .filter(({ owner }) => owner !== null)
      .map(({ name }) => ({ name, why: "it was saved here, and can run them" })),
    ...[...usual, ...machines.map(({ name }) => name)].map((name) => ({
      name,
      why: "it is a common machine that can run them",
    })),
  ];
  const needed = able && !measured.some(({ details }) => details.device);
  return {
    machines,
    suggestion: needed ? suggestions.find(({ name }) => machines.some((machine) => machine.name === name)) : undefined,
  };
}
