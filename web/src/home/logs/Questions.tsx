import { humanise } from "../../text/words";
import { Entry } from "../../ui/Choice";
import { isAsking, type Log } from "./importing";

const shownTables = 50;

/** A row of boxes for each table that does not say what it ran on. */
export function Questions({ logs, onChange }: { logs: Log[]; onChange: (logs: Log[]) => void }) {
  const tables = logs.filter(isAsking).flatMap((log) =>
    [...new Set(log.asked.map(({ line }) => line))].map((line) => ({
      log,
      line,
      asked: log.asked.filter((question) => question.line === line),
    })),
  );
  const change = (answerTo: (question: Log["asked"][number]) => string) =>
    onChange(
      logs.map((log) => ({
        ...log,
        asked: log.asked.map((question) => ({ ...question, answer: answerTo(question) })),
      })),
    );
  const first = tables[0]?.asked ?? [];
  return (
    <>
      {tables.slice(0, shownTables).map(({ log, line, asked }) => (
        <fieldset key={`${log.path} ${line}`} className="question">
          <legend>{[log.path, line > 0 && `The table at line ${line}`].filter(Boolean).join(": ") || "The log"}</legend>
          <div className="toolbar">
            {asked.map((own) => (
              <Entry
                key={own.parameter}
                label={humanise(own.parameter)}
                inputMode={own.parameter === "operation" ? "text" : "numeric"}
                aria-invalid={own.open && own.answer === ""}
                value={own.answer}
                onChange={(text) => change((question) => (question === own ? text : question.answer))}
              />
            ))}
          </div>
          {asked
            .filter(({ open }) => open)
            .map(({ parameter, detail }) => (
              <p key={parameter} className="hint">
                {detail}
              </p>
            ))}
        </fieldset>
      ))}
      {tables.length > shownTables && (
        <p className="hint">And {tables.length - shownTables} more tables, which are asked about next.</p>
      )}
      {tables.length > 1 && (
        <div>
          <button
            type="button"
            className="small"
            onClick={() =>
              change(
                ({ answer, parameter }) =>
                  answer || (first.find((question) => question.parameter === parameter)?.answer ?? ""),
              )
            }
          >
            Fill the empty boxes from the first table
          </button>
        </div>
      )}
    </>
  );
}
