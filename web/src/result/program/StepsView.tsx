import { formatShare, formatTime } from "../../text/quantities";
import { count } from "../../text/words";
import { Card, Scroll } from "../../ui/Page";
import type { KindViewProps } from "../PointViews";

/** What each step of a program takes, and how much of that nothing hides. */
export function StepsView({ point, details }: KindViewProps<"program">) {
  const { ranks, steps, busiestLink, busiestLinkMicroseconds } = details;
  const total = point.metrics.time;
  return (
    <Card
      title={`Steps of point ${point.index}`}
      lead={`On the slowest of ${count(ranks, "rank")}, over all iterations.`}
    >
      <Scroll label="Table of steps">
        <table className="compact">
          <thead>
            <tr>
              <th>Step</th>
              {["Time", "Exposed", "Exposed share of the run"].map((heading) => (
                <th key={heading} className="number">
                  {heading}
                </th>
              ))}
              <th>Held back by</th>
            </tr>
          </thead>
          <tbody>
            {steps.map(({ name, microseconds, exposedMicroseconds, limit }) => (
              <tr key={name}>
                <td>{name}</td>
                <td className="number">{formatTime(microseconds)}</td>
                <td className="number">{formatTime(exposedMicroseconds)}</td>
                <td className="number">{total ? formatShare(exposedMicroseconds / total) : "–"}</td>
                <td className="words">{limit}</td>
              </tr>
            ))}
          </tbody>
        </table>
      </Scroll>
      <p className="hint">
        A step is exposed while the rank computes nothing and waits for it.
        {busiestLink && ` The busiest link, ${busiestLink}, needs ${formatTime(busiestLinkMicroseconds ?? 0)}.`}
      </p>
    </Card>
  );
}
