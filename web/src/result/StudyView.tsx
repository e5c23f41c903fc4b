import type { Study } from "../api/types";
import { ChartCard } from "../charts/ChartCard";
import type { Plot } from "../charts/plot";
import { scaleOf } from "../charts/scale";
import { formatValue } from "../text/quantities";
import { count } from "../text/words";
import { Card, Scroll } from "../ui/Page";
import { Verdict } from "../ui/Verdict";

type Chart = NonNullable<Study["claims"][number]["chart"]>;

function plotOf({ x, y, series }: Chart): Plot {
  const places = [...new Set(series.flatMap(({ dots }) => dots.map((dot) => dot.x)))].sort((a, b) => a - b);
  return {
    type: "plot",
    x: {
      title: x.label,
      ticks: places.map((at) => ({ at, label: formatValue(at, x.scale === "bytes" ? "size" : undefined) })),
      numeric: true,
      log: x.scale !== "linear",
    },
    y: scaleOf(y.label, "", y.scale !== "linear"),
    lines: series.map(({ name, joined, dots }) => ({
      name,
      loose: !joined,
      marks: dots.map((dot) => ({ id: -1, x: dot.x, y: dot.y })),
    })),
  };
}

/** A paper's claims, each beside what the model gives. */
export function StudyView({
  study: { headline, title, citation, caveat, claims, machines, premises },
}: {
  study: Study;
}) {
  const caption = `simulated, after the design of ${citation} · ${machines.join(", ")}`;
  return (
    <>
      <Card title={title}>
        <p className="headline">{headline}</p>
        <p className="hint">{citation}</p>
        <p className="hint">{caveat}</p>
        <ul className="plain">
          {claims.map(({ claim, standing, published, ours, note }) => (
            <li key={claim} className="tree">
              <p>
                <Verdict verdict={standing} /> <strong>{claim}</strong>
              </p>
              {published && <p>Published: {published}</p>}
              <p>Simulated: {ours}</p>
              {note && <p className="hint">{note}</p>}
            </li>
          ))}
        </ul>
      </Card>
      <div className="halves">
        {claims.map(
          ({ claim, chart }) =>
            chart && (
              <ChartCard key={claim} title={chart.title} subject={title} caption={caption} figure={plotOf(chart)} />
            ),
        )}
      </div>
      <details className="card">
        <summary>The {count(premises.length, "value")} that were fitted or assumed</summary>
        <Scroll label="Table of premises">
          <table className="compact">
            <tbody>
              {premises.map(({ machine, parameter, known, source }) => (
                <tr key={`${machine} ${parameter}`}>
                  <td>{machine}</td>
                  <td className="code">{parameter}</td>
                  <td>
                    <span className={`tag known ${known}`}>{known}</span>
                  </td>
                  <td className="words">{source}</td>
                </tr>
              ))}
            </tbody>
          </table>
        </Scroll>
      </details>
    </>
  );
}
