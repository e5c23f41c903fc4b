import { useMutation } from "@tanstack/react-query";
import { useState } from "react";
import { useNavigate } from "react-router";
import { convertGraph, uploadFile } from "../api/files";
import { isAccepted, submitJob } from "../api/submitting";
import { formLink } from "../form/draft";
import { useUsualMachines } from "../form/start";
import type { JsonObject } from "../schema/json";
import { FileButton } from "../ui/Choice";
import { Failed } from "../ui/states";
import { useDrop } from "./drop";
import { guessLaunch } from "./kernelLaunch";

interface Workload {
  name: string;
  description?: string;
  kind: string;
  spec: JsonObject;
  machine?: string;
}

/** From a trace, a kernel or a graph straight to its result, or to the form where something is still needed. */
export function Diagnose() {
  const navigate = useNavigate();
  const usual = useUsualMachines();
  const [source, setSource] = useState("");
  const start = useMutation({
    async mutationFn(read: () => Promise<Workload>) {
      const request = { ...(await read()) };
      return (await isAccepted(request)) ? `/jobs/${(await submitJob(JSON.stringify(request))).id}` : formLink(request);
    },
    onSuccess: (address) => navigate(address),
  });

  const trace = (file: File) =>
    start.mutate(async () => ({
      name: `Replay of ${file.name.slice(-150)}`,
      kind: "replay",
      spec: { file: (await uploadFile(file)).id },
      // GOAL and SimGrid, which are plain text, know nothing of GPUs.
      machine: usual(/\.(goal|txt|ti)$/i.test(file.name) ? "program" : "training")[0],
    }));
  const graph = (file: File) =>
    start.mutate(async () => {
      const { spec, warnings } = await convertGraph(file);
      const description = warnings.join("; ").slice(0, 2000) || undefined;
      return { name: file.name.slice(-150), description, kind: "openvx", spec, machine: usual("openvx")[0] };
    });
  const kernel = (name: string, code: Promise<string> | string) =>
    start.mutate(async () => ({
      name,
      description: "Its range and its arguments were guessed from its source. Choose Run again to give your own.",
      kind: "opencl",
      spec: guessLaunch(await code),
      machine: "a100",
    }));

  const [box, setBox] = useState<HTMLElement | null>(null);
  const hovering = useDrop(box?.closest("section") ?? null, ({ files: [file, another] }) => {
    if (!file || another) start.mutate(() => Promise.reject(new Error("Drop one file, or a zip of a trace's files.")));
    else if (/\.gdf$/i.test(file.name)) graph(file);
    else if (/\.cl$/i.test(file.name)) kernel(file.name.slice(-150), file.text());
    else trace(file);
  });

  return (
    <div ref={setBox} className={hovering ? "stack tight hovering" : "stack tight"}>
      <div className="row">
        <FileButton label="Upload a trace" onChoose={trace} />
        <FileButton label="Open a vision graph" accept=".gdf,text/plain" onChoose={graph} />
      </div>
      <p className="hint">
        A trace of the PyTorch profiler, Chakra, GOAL or SimGrid, or a zip of them; a graph of runvx.
      </p>
      <textarea
        className="code"
        aria-label="OpenCL kernel"
        placeholder="Or paste an OpenCL kernel."
        rows={3}
        spellCheck={false}
        value={source}
        onChange={({ target }) => setSource(target.value)}
      />
      <div className="row end">
        <output className="hint">{start.isPending && "Reading…"}</output>
        <button
          type="button"
          disabled={start.isPending || !source.trim()}
          onClick={() => kernel("A pasted kernel", source)}
        >
          Cost its lines
        </button>
      </div>
      {start.error && <Failed title="It could not be run" error={start.error} />}
    </div>
  );
}
