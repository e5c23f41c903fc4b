import { count } from "../text/words";
import { useView } from "../ui/hooks";
import type { Host } from "./hosts";

const marks = { suspect: "✕", doubtful: "?", healthy: "✓" };
const words = { suspect: "a suspect", doubtful: "has no run that passed", healthy: "has a run that passed" };

export function HostMap({ hosts, chosen }: { hosts: Host[]; chosen: string }) {
  const [, changeView] = useView();
  if (hosts.length < 2) return null;
  return (
    <section aria-label="Hosts">
      <h3>{count(hosts.length, "host")}, the suspects first. Choose one to chart its worst run.</h3>
      <div className="hosts">
        {hosts.map(({ name, standing, run }) => (
          <button
            key={name}
            type="button"
            className={standing}
            title={`${name}: ${words[standing]}`}
            aria-label={`${name}: ${words[standing]}`}
            aria-pressed={run?.job === chosen}
            disabled={!run}
            onClick={() => changeView({ job: run?.job, point: undefined })}
          >
            {marks[standing]} {name}
          </button>
        ))}
      </div>
    </section>
  );
}
