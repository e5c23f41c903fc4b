import type { Decision, Job, Result } from "../api/types";
import { isObject, member } from "../schema/json";
import { Card } from "../ui/Page";

const listed = 12;

/** The answer to a job's goal, if it has one. */
export function decisionOf({ request }: Job, result: Result | undefined): Decision | undefined {
  return isObject(request.goal) ? (member(result?.summary, "decision") as Decision | undefined) : undefined;
}

export function Answer({ decision, onSelect }: { decision: Decision; onSelect: (index: number) => void }) {
  const { headline, met, per, answers } = decision;
  const doubts = [...new Set(answers.slice(0, listed).flatMap((answer) => answer.doubts))];
  return (
    <Card title="Answer">
      <p className={met ? "headline" : "headline warned"}>{headline}</p>
      {per.length > 0 && (
        <ul className="plain">
          {answers.slice(0, listed).map(({ point, words }) => (
            <li key={point.index}>
              <button type="button" className="link" onClick={() => onSelect(point.index)}>
                {words}
              </button>
            </li>
          ))}
          {answers.length > listed && <li className="hint">The report has {answers.length - listed} more.</li>}
        </ul>
      )}
      {doubts.length > 0 && (
        <div>
          <h3>How sure this is</h3>
          {doubts.map((doubt) => (
            <p key={doubt}>{doubt}</p>
          ))}
        </div>
      )}
    </Card>
  );
}
