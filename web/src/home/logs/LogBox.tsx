import { useMutation } from "@tanstack/react-query";
import { useState } from "react";
import { useNavigate } from "react-router";
import { checkLink, checkRequest } from "../../check/requests";
import { useRun } from "../../jobs/useRun";
import { parseLabels } from "../../text/labels";
import { byName, count } from "../../text/words";
import { Entry, FilesButton } from "../../ui/Choice";
import { Failed, Notice } from "../../ui/states";
import { useDrop } from "../drop";
import { chosenFiles, droppedFiles, type Found } from "./files";
import { importAll, isAsking, type Log, omissionsOf } from "./importing";
import { Questions } from "./Questions";

const shownErrors = 8;

/** From logs to their verdict, asking only what they do not say. */
export function LogBox() {
  const navigate = useNavigate();
  const run = useRun();
  const [text, setText] = useState("");
  const [about, setAbout] = useState({ name: "", labels: "", date: "" });
  const [logs, setLogs] = useState<Log[]>([]);
  const [done, setDone] = useState(0);

  function check(tried: Log[]) {
    const jobs = tried.flatMap((log) => log.jobs ?? []);
    const ids = jobs.map(({ id }) => id);
    const description = omissionsOf(tried);
    if (jobs.some(({ details }) => details.device)) run.mutate({ ...checkRequest(ids, undefined), description });
    else navigate(checkLink(ids), { state: { description } });
  }

  const importing = useMutation({
    mutationFn: (next: Log[]) =>
      importAll(next, { name: about.name.trim(), label: parseLabels(about.labels), measuredAt: about.date }, setDone),
    onMutate(next) {
      setLogs(next);
      setDone(0);
    },
    onSuccess(tried) {
      setLogs(tried);
      if (tried.length > 0 && tried.every(({ jobs }) => jobs)) check(tried);
    },
  });
  const busy = importing.isPending || run.isPending;

  function take(found: Found[]) {
    importing.mutate(
      found.toSorted((a, b) => byName(a.path, b.path)).map(({ path, file }) => ({ path, content: file, asked: [] })),
    );
  }

  const dropping = useMutation({ mutationFn: (found: Promise<Found[]>) => found, onSuccess: take });
  const hovering = useDrop(window, (dropped) => busy || dropping.mutate(droppedFiles(dropped)));

  const failed = logs.filter(({ error }) => error);
  const imported = logs.filter(({ jobs }) => jobs).length;
  return (
    <form
      className={hovering ? "stack tight drop hovering" : "stack tight drop"}
      onSubmit={(event) => {
        event.preventDefault();
        if (!busy) importing.mutate(logs.length > 0 ? logs : [{ content: text, asked: [] }]);
      }}
    >
      <textarea
        className="code log"
        aria-label="Benchmark log"
        placeholder="Drop a folder of logs here, or paste one: nccl-tests, OSU, Intel MPI Benchmarks, perftest, p2pBandwidthLatencyTest, nvbandwidth or clpeak, unedited."
        rows={5}
        required={logs.length === 0}
        readOnly={busy}
        spellCheck={false}
        wrap={text ? "off" : undefined}
        value={text}
        onChange={({ target }) => {
          setText(target.value);
          setLogs([]);
          importing.reset();
        }}
      />
      <div className="toolbar">
        <Entry label="Name (optional)" value={about.name} onChange={(name) => setAbout({ ...about, name })} />
        <Entry
          label="Labels (optional)"
          placeholder="cluster:ours"
          value={about.labels}
          onChange={(labels) => setAbout({ ...about, labels })}
        />
        <Entry
          label="Measured on (optional)"
          type="date"
          value={about.date}
          onChange={(date) => setAbout({ ...about, date })}
        />
      </div>
      <div aria-live="polite" className="stack tight">
        {importing.isPending && (
          <p>
            Reading {Math.min(done + 1, logs.length)} of {count(logs.length, "log")}…
          </p>
        )}
        {importing.isSuccess && logs.length === 0 && <Notice tone="warning">There were no files to read.</Notice>}
        {failed.length > 0 && !importing.isPending && (
          <Notice tone="error">
            <strong>{count(failed.length, "log")} could not be read</strong>
            {failed.slice(0, shownErrors).map(({ path, error }) => (
              <p key={path ?? ""}>
                {path && `${path}: `}
                {error}
              </p>
            ))}
          </Notice>
        )}
        {dropping.error && <Failed title="The folder could not be read" error={dropping.error} />}
        {run.error && <Failed title="The check was not started" error={run.error} />}
      </div>
      <Questions logs={logs} onChange={setLogs} />
      <div className="row end">
        <FilesButton label="Open files" onChoose={(files) => take(chosenFiles(files))} />
        <FilesButton label="Open a folder" folder onChoose={(files) => take(chosenFiles(files))} />
        {imported > 0 && imported < logs.length && (
          <button type="button" disabled={busy} onClick={() => check(logs)}>
            Check only the {count(imported, "log")} that {imported === 1 ? "was" : "were"} read
          </button>
        )}
        <button type="submit" className="primary" disabled={busy}>
          {logs.some(isAsking) ? "Go on" : "Check"}
        </button>
      </div>
    </form>
  );
}
