import { Link } from "react-router";
import type { Calibration } from "../api/types";
import { machineLink } from "../machines/values";
import { formatNumber, formatShare, formatValue } from "../text/quantities";
import { count } from "../text/words";
import { Fact, Facts } from "../ui/Facts";
import { Card, Scroll } from "../ui/Page";
import { Warnings } from "../ui/states";

const stages = {
  before: "Before",
  physical: "Fitted, without corrections",
  after: "As saved",
  largestLeftOut: "On the largest runs, left out of the fit",
};

export function CalibrationSummary({ calibration }: { calibration: Calibration }) {
  const { base, error, parameters, unfixed, warnings } = calibration;
  const machine = calibration.machine ?? base;
  return (
    <Card title={calibration.failed ? "The calibration failed" : "Calibration"}>
      <Warnings warnings={warnings} />
      <p>
        Saved as <Link to={machineLink(machine)}>{machine}</Link>. See{" "}
        <Link to={`${machineLink(machine)}?${new URLSearchParams({ against: base })}`}>how it differs from {base}</Link>
        . Its median error against the measurements:
      </p>
      <div className="figures">
        <Facts>
          {Object.entries(stages).map(([stage, name]) => {
            const errors = error[stage as keyof typeof stages];
            return (
              errors && (
                <Fact key={stage} name={name}>
                  {formatShare(errors.median)}
                  <p className="hint">
                    9 in 10 within {formatShare(errors.p90)}, of {count(errors.points, "point")}
                  </p>
                </Fact>
              )
            );
          })}
        </Facts>
      </div>
      {!error.largestLeftOut && (
        <p className="hint">
          These errors are on the points that were fitted. Measurements at two or more scales would also show how well
          it predicts.
        </p>
      )}
      <details>
        <summary>{count(parameters.length, "fitted parameter")}</summary>
        <Scroll label="Table of parameters">
          <table className="compact">
            <thead>
              <tr>
                {["Parameter", "Before", "After", "Known within"].map((heading) => (
                  <th key={heading}>{heading}</th>
                ))}
              </tr>
            </thead>
            <tbody>
              {parameters.map(({ path, before, after, withinFactor, fixed }) => (
                <tr key={path}>
                  <td className="code">{path}</td>
                  <td>{formatValue(before)}</td>
                  <td>{formatValue(after)}</td>
                  <td>
                    a factor of {formatNumber(Number(withinFactor.toPrecision(3)))}{" "}
                    {!fixed && <span className="tag known assumed">hardly fixed</span>}
                  </td>
                </tr>
              ))}
            </tbody>
          </table>
        </Scroll>
        {unfixed.length > 0 && <p className="hint">These measurements do not fix {unfixed.join(", ")}.</p>}
      </details>
    </Card>
  );
}
