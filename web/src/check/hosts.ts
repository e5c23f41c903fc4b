import type { Check } from "../api/types";
import { byName } from "../text/words";

export interface Host {
  name: string;
  /** A doubtful host is no suspect, but has no run that passed. */
  standing: "suspect" | "doubtful" | "healthy";
  /** Its worst run. A host that is in no log has none. */
  run?: Check["jobs"][number];
}

const worstFirst = ["failed", "slower", "not-modelled", "faster", "as-expected"];
const standings = ["suspect", "doubtful", "healthy"];

/** Every host of a check, the suspects first and in the check's own order. */
export function hostsOf({ jobs, suspects = [] }: Check): Host[] {
  const hosts = new Map<string, Host>(suspects.map(({ host }) => [host, { name: host, standing: "suspect" }]));
  const badness = ({ verdict, slowdown }: Check["jobs"][number]) =>
    1 / (1 + (slowdown ?? 1)) + worstFirst.indexOf(verdict);
  for (const run of jobs.toSorted((a, b) => badness(a) - badness(b))) {
    for (const name of run.hosts ?? []) {
      const host = hosts.get(name) ?? { name, standing: "doubtful" };
      const passed = run.verdict === "as-expected" || run.verdict === "faster";
      hosts.set(name, {
        name,
        run: host.run ?? run,
        standing: passed && host.standing === "doubtful" ? "healthy" : host.standing,
      });
    }
  }
  const rank = ({ standing }: Host) => standings.indexOf(standing);
  return [...hosts.values()].sort(
    (a, b) => rank(a) - rank(b) || (a.standing === "suspect" ? 0 : byName(a.name, b.name)),
  );
}
