import type { Machine, Source } from "../api/types";
import { isObject, type Path, pointerTo } from "../schema/json";

export function machineLink(name: string): string {
  return `/machines/${encodeURIComponent(name)}`;
}

export function referenceOf({ name, version }: Pick<Machine, "name" | "version">): string {
  return `${name}@${version}`;
}

/** Every value of a machine's hardware, by dotted path. A list of plain values is one value. */
export function valuesOf({ name, version, type, description, sources, owner, ...hardware }: Machine) {
  const leaves = (value: unknown, path: Path): { path: Path; value: unknown }[] =>
    isObject(value) || (Array.isArray(value) && value.some((item) => typeof item === "object"))
      ? Object.entries(value).flatMap(([key, item]) => leaves(item, [...path, key]))
      : [{ path, value }];
  return new Map(leaves(hardware, []).map((leaf) => [leaf.path.join("."), leaf]));
}

/** A value is known as the nearest object that holds it is, unless it has a source of its own. */
export function sourceOf(sources: Record<string, Source>, path: Path): Source | undefined {
  return path.map((_, i) => sources[pointerTo(path.slice(0, i + 1))]).findLast(Boolean);
}

export function differences(before: Machine, after: Machine) {
  const [old, current] = [valuesOf(before), valuesOf(after)];
  return [...new Set([...current.keys(), ...old.keys()])]
    .map((path) => ({ path, before: old.get(path)?.value, after: current.get(path)?.value }))
    .filter((change) => JSON.stringify(change.before) !== JSON.stringify(change.after));
}

export function splitReference(reference: string): { name: string; version?: number } {
  const [, name = reference, version] = /^(.*)@(\d+)$/.exec(reference) ?? [];
  return { name, version: version ? Number(version) : undefined };
}

/** A name for a machine made from `base`, which no machine has. */
export function freeName(base: string, taken: { name: string }[]): string {
  const stem = `my-${splitReference(base).name.replace(/^(catalogue:)?(my[- ])?/, "")}`;
  const names = new Set(taken.map(({ name }) => name));
  let name = stem;
  for (let n = 2; names.has(name); n++) name = `${stem}-${n}`;
  return name;
}
