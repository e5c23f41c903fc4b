import { Link } from "react-router";
import type { Job } from "../api/types";
import { machineLink } from "../machines/values";
import { type JsonObject, leavesOf, member } from "../schema/json";
import { sweepOf } from "../schema/request";
import { formatValue } from "../text/quantities";

const listed = 4;

function brief(texts: string[]): string {
  return texts.slice(0, listed).join(", ") + (texts.length > listed ? ` and ${texts.length - listed} more` : "");
}

/** A job's overrides in words, or nothing. */
export function overridesOf({ request }: Job): string {
  return brief(
    leavesOf(request.overrides).map(
      ({ path, value }) => `${path.join(".")} ${value === null ? "unset" : formatValue(value)}`,
    ),
  );
}

/** What a job ran on: its machines with their versions and overrides, or else the device that it names. */
export function hardwareOf(job: Job): string {
  const machines = brief([...new Set(Object.values(job.machines))]) || job.details.device;
  return [machines, overridesOf(job)].filter(Boolean).join(" with ");
}

export function HardwareLinks({ job }: { job: Job }) {
  const overrides = overridesOf(job);
  return (
    <>
      <div className="row">
        {[...new Set(Object.values(job.machines))].map((reference) => (
          <Link key={reference} to={machineLink(reference)}>
            {reference}
          </Link>
        ))}
      </div>
      {overrides && <p className="hint">with {overrides}</p>}
    </>
  );
}

/** A job's request with each machine at the version that it ran on, so that running it again means the same. */
export function pinnedRequest({ request, machines }: Job): JsonObject {
  const pin = (name: unknown) => member(machines, String(name)) ?? name;
  const sweep = sweepOf(request).map((axis) =>
    Array.isArray(axis.machine) ? { ...axis, machine: axis.machine.map(pin) } : axis,
  );
  return { ...request, machine: pin(request.machine), sweep };
}

/** When a run was measured, as far as is known. */
export function measuredAt({ details, createdAt }: Job): string {
  return details.measuredAt?.split(";")[0] ?? createdAt;
}
