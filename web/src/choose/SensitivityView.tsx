import { useMutation } from "@tanstack/react-query";
import { SlidersHorizontal } from "lucide-react";
import { Link } from "react-router";
import { useMayWrite } from "../api/caller";
import { isActive, useJob } from "../api/jobs";
import { useResult } from "../api/results";
import { submitJob } from "../api/submitting";
import type { Job, Sensitivity } from "../api/types";
import { formatFactor, formatNumber } from "../text/quantities";
import { count } from "../text/words";
import { useView } from "../ui/hooks";
import { Card, Scroll } from "../ui/Page";
import { Failed, Loaded, Loading, Notice } from "../ui/states";

const listed = 8;
const dotted = (pointer: string) => pointer.slice(1).replaceAll("/", ".");

/** A tornado: each parameter's bar stands left of the middle if more of it saves time, and right if it costs time. */
export function SensitivityView({ summary }: { summary: Sensitivity }) {
  const { headline, job, point, machine, parameters, counts, tried } = summary;
  const longest = Math.max(0.01, ...parameters.map(({ elasticity }) => Math.abs(elasticity)));
  const [lead, ...remarks] = headline.replace(/(?<=^|\s)\/[\w/]+/g, dotted).split(/(?<=\.) /);
  return (
    <Card title={`What decides point ${point}`}>
      <p className="headline">{lead}</p>
      {remarks.length > 0 && <p>{remarks.join(" ")}</p>}
      {parameters.length > 0 && (
        <Scroll label="Table of sensitivities">
          <table className="compact">
            <thead>
              <tr>
                <th>Parameter</th>
                <th className="number">Time, for 1% more</th>
                <th className="tornado">
                  <span className="unseen">As a bar</span>
                </th>
              </tr>
            </thead>
            <tbody>
              {parameters.slice(0, listed).map(({ parameter, value, elasticity, known }) => (
                <tr key={parameter}>
                  <td>
                    <code>{dotted(parameter)}</code>
                    <p>
                      {Number.isFinite(Number(value)) ? formatNumber(Number(value)) : value}{" "}
                      <span className={`tag known ${known}`}>{known}</span>
                    </p>
                  </td>
                  <td className="number">
                    {elasticity > 0 && "+"}
                    {formatNumber(Number(elasticity.toPrecision(2)))}%
                  </td>
                  <td className="tornado">
                    <span
                      className={elasticity < 0 ? "saves" : "costs"}
                      style={{ width: `${(50 * Math.abs(elasticity)) / longest}%` }}
                    />
                  </td>
                </tr>
              ))}
            </tbody>
          </table>
        </Scroll>
      )}
      {counts.length > 0 && (
        <ul className="plain">
          {counts.map(({ parameter, from, to, timeRatio }) => (
            <li key={parameter}>
              With <code>{dotted(parameter)}</code> at {to} and not {from}, it takes {formatFactor(timeRatio)} as long.
            </li>
          ))}
        </ul>
      )}
      <p className="hint">
        {parameters.length > listed && `${parameters.length - listed} more have smaller effects. `}Simulated:{" "}
        {count(tried, "parameter")} of {machine} were tried on{" "}
        <Link to={`/jobs/${job}?point=${point}`}>that point</Link>.
      </p>
    </Card>
  );
}

/** Asks what a simulated point is sensitive to, and shows the answer in place. The address keeps it. */
export function AskSensitivity({ job, point }: { job: Job; point: number }) {
  const [view, changeView] = useView();
  const mayWrite = useMayWrite();
  const setting = `sensitivity${point}`;
  const request = {
    name: `What decides point ${point} of ${job.name.slice(0, 150)}`,
    kind: "sensitivity",
    spec: { job: job.id, point },
  };
  const asking = useMutation({
    mutationFn: () => submitJob(JSON.stringify(request)),
    onSuccess: ({ id }) => changeView({ [setting]: id }),
  });
  const asked = view.get(setting);
  if (asked) return <Asked id={asked} />;
  return (
    mayWrite && (
      <div className="stack tight">
        <div className="row">
          <button type="button" disabled={asking.isPending} onClick={() => asking.mutate()}>
            <SlidersHorizontal /> What is point {point} sensitive to?
          </button>
        </div>
        {asking.error && <Failed title="That cannot be worked out" error={asking.error} />}
      </div>
    )
  );
}

function Asked({ id }: { id: string }) {
  return (
    <Loaded query={useJob(id)} what="the sensitivity">
      {(job) =>
        isActive(job) ? (
          <Loading what="the sensitivity" />
        ) : job.state === "succeeded" ? (
          <Found job={job} />
        ) : (
          <Notice tone="error">{job.error ?? "It was cancelled."}</Notice>
        )
      }
    </Loaded>
  );
}

function Found({ job }: { job: Job }) {
  return (
    <Loaded query={useResult(job)} what="the sensitivity">
      {({ summary }) => <SensitivityView summary={summary as Sensitivity} />}
    </Loaded>
  );
}
