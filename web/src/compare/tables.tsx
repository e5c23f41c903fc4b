import { X } from "lucide-react";
import { Link } from "react-router";
import { useCatalogue } from "../api/catalogue";
import type { Comparison, Job } from "../api/types";
import { SourceBadge } from "../jobs/badges";
import { hardwareOf } from "../jobs/hardware";
import { schemaOfPath } from "../schema/kinds";
import { formatField } from "../schema/schema";
import { Card, Scroll } from "../ui/Page";
import { Verdict } from "../ui/Verdict";
import { findingOf, letter } from "./entrants";

interface Props {
  comparison: Comparison;
  /** As the address names them: ids and baselines. */
  jobs: string[];
  runs: Job[];
  onChange: (jobs: string[]) => void;
}

export function Entrants({ comparison, jobs, runs, onChange }: Props) {
  return (
    <ul className="plain entrants" aria-label="Compared runs">
      {[...comparison.jobs.entries()].map(([position, { id, name, kind, source }]) => {
        const run = runs.find((each) => each.id === id);
        const others = jobs.toSpliced(position, 1);
        return (
          <li key={position}>
            <p>
              <strong className="letter">{letter(position)}</strong> <Link to={`/jobs/${id}`}>{name || kind}</Link>{" "}
              <SourceBadge source={source} /> <span className="hint">{run && hardwareOf(run)}</span>
            </p>
            <p>
              {position === 0 ? (
                <span className="hint">The reference</span>
              ) : (
                <>
                  <Verdict verdict={findingOf(comparison, position)} /> {comparison.reasons[position]}
                </>
              )}
            </p>
            <div className="row end">
              {position > 0 && (
                <button type="button" className="small" onClick={() => onChange([jobs[position] ?? id, ...others])}>
                  Make {letter(position)} the reference
                </button>
              )}
              <button
                type="button"
                className="icon"
                aria-label={`Remove ${letter(position)}`}
                onClick={() => onChange(others)}
              >
                <X />
              </button>
            </div>
          </li>
        );
      })}
    </ul>
  );
}

export function Differences({ comparison: { differences, jobs } }: { comparison: Comparison }) {
  const catalogue = useCatalogue().data;
  const schemaOf = (path: string) => catalogue && schemaOfPath(catalogue, jobs[0]?.kind ?? "", path);
  return (
    <Card title="What differs in the inputs">
      {differences.length === 0 ? (
        <p>
          {jobs.every(({ source }) => source === "simulated")
            ? "Nothing: the runs have the same workload, machine and model version."
            : "Nothing that the runs record. A log may not name its hardware or its settings."}
        </p>
      ) : (
        <Scroll label="Table of differences">
          <table className="compact">
            <thead>
              <tr>
                <th>Input</th>
                {[...jobs.keys()].map((position) => (
                  <th key={position}>{letter(position)}</th>
                ))}
              </tr>
            </thead>
            <tbody>
              {differences.map(({ path, values }) => {
                const texts = values.map((value) => formatField(value, schemaOf(path)));
                return (
                  <tr key={path}>
                    <td className="words">
                      <code>{path}</code>
                      {path.includes(".") && <p className="hint">{schemaOf(path)?.description}</p>}
                    </td>
                    {[...texts.entries()].map(([position, text]) => (
                      <td key={position} className={text === texts[0] ? "value" : "value changed"}>
                        {text}
                      </td>
                    ))}
                  </tr>
                );
              })}
            </tbody>
          </table>
        </Scroll>
      )}
    </Card>
  );
}
