import { X } from "lucide-react";
import { Link } from "react-router";
import { useCatalogue } from "../api/catalogue";
import type { Comparison } from "../api/types";
import { SourceBadge } from "../jobs/badges";
import { schemaOfPath } from "../schema/kinds";
import { formatValue } from "../text/quantities";
import { Card, Scroll } from "../ui/Page";
import { Verdict } from "../ui/Verdict";
import { letter } from "./entrants";

interface Props {
  comparison: Comparison;
  /** As the address names them: ids and baselines. */
  jobs: string[];
  onChange: (jobs: string[]) => void;
}

export function Entrants({ comparison, jobs, onChange }: Props) {
  return (
    <ul className="plain entrants" aria-label="Compared runs">
      {[...comparison.jobs.entries()].map(([position, { id, name, kind, source }]) => {
        const others = jobs.toSpliced(position, 1);
        return (
          <li key={position}>
            <p>
              <strong className="letter">{letter(position)}</strong> <Link to={`/jobs/${id}`}>{name || kind}</Link>{" "}
              <SourceBadge source={source} />
            </p>
            <p>
              {position === 0 ? (
                <span className="hint">The reference</span>
              ) : (
                <>
                  <Verdict verdict={comparison.verdicts[position] ?? ""} /> {comparison.reasons[position]}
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
  const formatOf = (path: string) => catalogue && schemaOfPath(catalogue, jobs[0]?.kind ?? "", path).format;
  return (
    <Card title="What differs in the inputs">
      {differences.length === 0 ? (
        <p>Nothing: the runs have the same workload, machine and model version.</p>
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
                const texts = values.map((value) => formatValue(value, formatOf(path)));
                return (
                  <tr key={path}>
                    <td className="code">{path}</td>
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
