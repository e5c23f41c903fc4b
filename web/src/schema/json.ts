export type JsonObject = Record<string, unknown>;

/** The way from a document's root to one of its values. */
export type Path = readonly string[];

export function isObject(value: unknown): value is JsonObject {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

export function member(value: unknown, name: string): unknown {
  return isObject(value) && Object.hasOwn(value, name) ? value[name] : undefined;
}

/** A copy with one member set, or removed by `undefined`. An object left empty goes too. */
export function withMember(value: unknown, name: string, next: unknown): JsonObject | undefined {
  const copy = { ...(isObject(value) ? value : {}), [name]: next };
  if (next === undefined) delete copy[name];
  return Object.keys(copy).length > 0 ? copy : undefined;
}

/** The path as an RFC 6901 JSON pointer. */
export function pointerTo(path: Path): string {
  return path.map((name) => `/${name.replaceAll("~", "~0").replaceAll("/", "~1")}`).join("");
}

/** One merge patch that does what the two do in turn. */
export function merged(first: unknown, second: unknown): unknown {
  if (!isObject(first) || !isObject(second) || ("type" in second && second.type !== first.type)) return second;
  return {
    ...first,
    ...Object.fromEntries(Object.entries(second).map(([name, value]) => [name, merged(first[name], value)])),
  };
}

/** Each plain value and list in a document, with its path. */
export function leavesOf(value: unknown, path: Path = []): { path: Path; value: unknown }[] {
  return isObject(value)
    ? Object.entries(value).flatMap(([name, item]) => leavesOf(item, [...path, name]))
    : value === undefined
      ? []
      : [{ path, value }];
}

/** A merge patch without whatever another one sets. */
export function withoutPatch(patch: unknown, other: unknown): unknown {
  if (other === undefined) return patch;
  if (!isObject(patch) || !isObject(other)) return undefined;
  return Object.keys(other).reduce<unknown>(
    (rest, name) => withMember(rest, name, withoutPatch(patch[name], other[name])),
    patch,
  );
}
