import { useExamples } from "../api/catalogue";
import { member } from "../schema/json";
import { sweepOf } from "../schema/request";

/** The machines that a request names, there or in its sweep. */
export function machinesOf(request: object): string[] {
  const swept = sweepOf(request).flatMap((axis) => axis.machine);
  return [member(request, "machine"), ...swept].filter((name) => typeof name === "string");
}

/** The machines that are known to run a kind, since its examples do: today's first, and the papers' after them. */
export function useUsualMachines(): (kind: string | undefined) => string[] {
  const requests = useExamples().data?.map(({ request }) => request) ?? [];
  const ordered = requests.toSorted((a, b) => Number(!!a.labels?.paper) - Number(!!b.labels?.paper));
  return (kind) => [...new Set(ordered.filter((request) => request.kind === kind).flatMap(machinesOf))];
}
