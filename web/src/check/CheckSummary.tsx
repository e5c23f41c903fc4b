import { useState } from "react";
import { Link } from "react-router";
import { fetchExport } from "../api/results";
import type { Check, Job } from "../api/types";
import { sentence } from "../text/words";
import { DownloadButton } from "../ui/download";
import { Card } from "../ui/Page";
import { Warnings } from "../ui/states";
import { Verdict } from "../ui/Verdict";
import { Causes } from "./Causes";
import { HostMap } from "./HostMap";
import type { Host } from "./hosts";
import { checkLink } from "./requests";

interface Props {
  check: Check;
  job: Job;
  jobs: string[];
  hosts: Host[];
  /** The measured run that is charted. */
  chosen: string;
}

/** The map and the report have the rest. */
const listed = 6;
const reports = [
  ["Report", "html", "html"],
  ["Markdown", "markdown", "md"],
  ["JUnit", "junit", "xml"],
] as const;

export function CheckSummary({ check, job, jobs, hosts, chosen }: Props) {
  const { suspects = [], standouts } = check;
  // Two hosts that were only tested together have the same to answer for.
  const hostsByEvidence = new Map<string, string[]>();
  for (const { host, evidence } of suspects.slice(0, listed)) {
    hostsByEvidence.set(evidence, [...(hostsByEvidence.get(evidence) ?? []), host]);
  }
  const downloads = reports.map(([label, format, extension]) => (
    <DownloadButton
      key={format}
      label={label}
      fileName={`check.${extension}`}
      content={() => fetchExport(job.id, format)}
    />
  ));
  return (
    <Card title="Verdict" lead={<Verdict verdict={check.verdict} />} actions={downloads}>
      {suspects.length > 0 && (
        <ul className="plain" aria-label="Suspect hosts">
          {[...hostsByEvidence].map(([evidence, names]) => (
            <li key={evidence}>
              <strong className="failed">{names.join(", ")}</strong> {names.length > 1 && "(each): "}
              {evidence}
            </li>
          ))}
          {suspects.length > listed && <li className="hint">And {suspects.length - listed} more suspects.</li>}
        </ul>
      )}
      <p>
        {sentence(check.explanation)}{" "}
        {!job.request.machine && check.machine && `The logs show ${check.machine}, so that was simulated. `}
        <Link to={checkLink(jobs)}>{check.machine ? "Check against another machine" : "Choose a machine"}</Link>
      </p>
      <HostMap hosts={hosts} chosen={chosen} />
      <Causes check={check} job={job} jobs={jobs} />
      <Warnings warnings={standouts.slice(0, listed)} />
      {standouts.length > listed && (
        <p className="hint">The report has {standouts.length - listed} more such remarks.</p>
      )}
      {check.jobs.length > 1 && <EachRun runs={check.jobs} />}
    </Card>
  );
}

/** Drawn only once it is opened, since there may be thousands. */
function EachRun({ runs }: { runs: Check["jobs"] }) {
  const [open, setOpen] = useState(false);
  return (
    <details onToggle={(event) => setOpen(event.currentTarget.open)}>
      <summary>Each of the {runs.length} runs</summary>
      <ul className="plain entrants">
        {open &&
          runs.map(({ job, name, verdict, explanation, causes }) => (
            <li key={job}>
              <Link to={`/jobs/${job}`}>{name}</Link>
              <p>
                <Verdict verdict={verdict} /> {sentence(explanation)}{" "}
                {causes.length > 0 && `Likely: ${causes.map(({ name }) => name).join("; ")}.`}
              </p>
            </li>
          ))}
      </ul>
    </details>
  );
}
