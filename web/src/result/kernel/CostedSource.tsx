import type { LineCost } from "../../api/types";
import { formatMetric, formatShare } from "../../text/quantities";

/** A line that costs less has its share, but no words. */
const explained = 0.05;

/** A kernel's source, with each line's share of the time beside it and the reason under the costly ones. */
export function CostedSource({ text, costs }: { text: string; costs: LineCost[] }) {
  const byLine = new Map(costs.map((cost) => [cost.line, cost]));
  const lines = text.trimEnd().split("\n");
  return (
    <table className="costed" aria-label="The source, with each line's share of the time">
      <tbody>
        {[...lines.entries()].map(([position, code]) => {
          const cost = byLine.get(position + 1);
          const costly = cost && cost.share >= explained;
          return (
            <tr key={position} className={costly ? "costly" : undefined}>
              <th scope="row">{position + 1}</th>
              <td className="share" title={cost && `${formatMetric(cost.time, "us")}: ${cost.reason}`}>
                {cost && <span style={{ backgroundSize: `${100 * cost.share}% 100%` }}>{formatShare(cost.share)}</span>}
              </td>
              <td>
                <code className="code">{code}</code>
                {costly && (
                  <p>
                    {sentence(cost.reason)} {cost.advice && <strong>{sentence(cost.advice)}</strong>}
                  </p>
                )}
              </td>
            </tr>
          );
        })}
      </tbody>
    </table>
  );
}

function sentence(words: string): string {
  return `${words.charAt(0).toUpperCase()}${words.slice(1)}.`;
}
