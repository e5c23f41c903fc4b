import { useMutation } from "@tanstack/react-query";
import { useState } from "react";
import { useNavigate } from "react-router";
import { fieldErrors } from "../api/client";
import { importLog } from "../api/jobs";
import { checkLink } from "../check/requests";
import { humanise } from "../text/words";
import { Entry, FileButton } from "../ui/Choice";
import { Card } from "../ui/Page";
import { Failed, Warnings } from "../ui/states";

/** What a log may not say. The server asks for each by name when it needs it. */
const questions = ["nodes", "ranksPerNode", "operation"];

export function LogBox() {
  const navigate = useNavigate();
  const [log, setLog] = useState("");
  const [label, setLabel] = useState("");
  const [answers, setAnswers] = useState<Record<string, string>>({});
  const importing = useMutation({
    mutationFn() {
      const given = Object.entries(answers).filter(([, answer]) => answer.trim() !== "");
      return importLog(log, { ...Object.fromEntries(given), label: label ? [label] : undefined });
    },
    onSuccess: ({ items, warnings }) => navigate(checkLink(items.map(({ id }) => id)), { state: { warnings } }),
    onError(error) {
      const asked = questions.filter((name) => fieldErrors(error)?.some(({ pointer }) => pointer === `/${name}`));
      setAnswers({ ...Object.fromEntries(asked.map((name) => [name, ""])), ...answers });
    },
  });
  const errors = fieldErrors(importing.error) ?? [];
  const isAsked = (name: string) => errors.some(({ pointer }) => pointer === `/${name}`);
  const onlyQuestions = errors.length > 0 && errors.every(({ pointer }) => questions.includes(pointer.slice(1)));

  function changeLog(text: string) {
    setLog(text);
    importing.reset();
  }

  return (
    <Card title="Is my machine as fast as it should be?">
      <form
        className="stack tight"
        onSubmit={(event) => {
          event.preventDefault();
          importing.mutate();
        }}
      >
        <textarea
          className="code log"
          aria-label="Benchmark log"
          placeholder="Paste the output of OSU, Intel MPI Benchmarks, nccl-tests, perftest, p2pBandwidthLatencyTest, nvbandwidth or clpeak, unedited."
          rows={6}
          required
          spellCheck={false}
          wrap={log ? "off" : undefined}
          value={log}
          onChange={({ target }) => changeLog(target.value)}
        />
        <div aria-live="polite" className="stack tight">
          {onlyQuestions && (
            <Warnings warnings={errors.map(({ pointer, detail }) => `${humanise(pointer.slice(1))}: ${detail}`)} />
          )}
          {importing.error && !onlyQuestions && <Failed title="The log was not imported" error={importing.error} />}
        </div>
        <div className="toolbar">
          {Object.entries(answers).map(([name, answer]) => (
            <Entry
              key={name}
              label={humanise(name)}
              aria-invalid={isAsked(name)}
              value={answer}
              onChange={(text) => setAnswers({ ...answers, [name]: text })}
            />
          ))}
          <Entry label="Label (optional)" placeholder="cluster:ours" value={label} onChange={setLabel} />
          <div className="row end grow">
            <FileButton label="Open a file" onChoose={async (file) => changeLog(await file.text())} />
            <button type="submit" className="primary" disabled={importing.isPending}>
              Import log
            </button>
          </div>
        </div>
      </form>
    </Card>
  );
}
