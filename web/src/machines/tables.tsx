import { useCatalogue, useMachine } from "../api/catalogue";
import type { Machine } from "../api/types";
import { machineSchema } from "../schema/kinds";
import { formatField, schemaAt } from "../schema/schema";
import { fileStem } from "../text/words";
import { Choice, named } from "../ui/Choice";
import { DownloadButton } from "../ui/download";
import { useView } from "../ui/hooks";
import { Card, Scroll } from "../ui/Page";
import { Loaded } from "../ui/states";
import { differences, referenceOf, sourceOf, valuesOf } from "./values";

/** Every value, with how it is known. */
export function Values({ machine }: { machine: Machine }) {
  const [view, changeView] = useView();
  const catalogue = useCatalogue().data;
  const root = catalogue && machineSchema(catalogue, machine.type);
  const rows = [...valuesOf(machine)].map(([dotted, { path, value }]) => {
    const { known = "not stated", source } = sourceOf(machine.sources, path) ?? {};
    const schema = catalogue && schemaAt(catalogue.schemas, root, path);
    return { dotted, value: formatField(value, schema), known, source, meaning: schema?.description };
  });
  const wanted = view.get("known") ?? "";
  const shown = rows.filter(({ known }) => !wanted || known === wanted);
  const file = async () => new Blob([JSON.stringify(machine, null, 2)], { type: "application/json" });

  return (
    <Card
      title="Values"
      actions={<DownloadButton label="JSON" fileName={`${fileStem(machine.name)}.json`} content={file} />}
    >
      <div className="toolbar">
        <Choice
          label="How it is known"
          none="Any"
          value={wanted}
          options={named([...new Set(rows.map(({ known }) => known))].sort())}
          onChange={(known) => changeView({ known })}
        />
      </div>
      <Scroll label="Table of values">
        <table className="compact values">
          <thead>
            <tr>
              {["Parameter", "Value", "Known", "Source"].map((heading) => (
                <th key={heading}>{heading}</th>
              ))}
            </tr>
          </thead>
          <tbody>
            {shown.map(({ dotted, value, known, source, meaning }, i) => (
              <tr key={dotted}>
                <td className="words">
                  <code>{dotted}</code>
                  <p className="hint">{meaning}</p>
                </td>
                <td className="value">{value}</td>
                <td>
                  <span className={`tag known ${known}`}>{known}</span>
                </td>
                <td className="words">
                  {source && source === shown[i - 1]?.source ? <span className="hint">As above.</span> : source}
                </td>
              </tr>
            ))}
          </tbody>
        </table>
      </Scroll>
    </Card>
  );
}

export function Changes({ against, machine }: { against: string; machine: Machine }) {
  const catalogue = useCatalogue().data;
  const schemaOf = (path: string) =>
    catalogue && schemaAt(catalogue.schemas, machineSchema(catalogue, machine.type), path.split("."));
  return (
    <Card title={`Differences from ${against}`}>
      <Loaded query={useMachine(against)} what={against}>
        {(other) => {
          const changes = differences(other, machine);
          if (changes.length === 0) return <p>Their values are the same.</p>;
          return (
            <Scroll label="Table of differences">
              <table className="compact">
                <thead>
                  <tr>
                    <th>Parameter</th>
                    <th>{referenceOf(other)}</th>
                    <th>{referenceOf(machine)}</th>
                  </tr>
                </thead>
                <tbody>
                  {changes.map(({ path, before, after }) => (
                    <tr key={path}>
                      <td className="words">
                        <code>{path}</code>
                        <p className="hint">{schemaOf(path)?.description}</p>
                      </td>
                      <td className="value">{formatField(before, schemaOf(path))}</td>
                      <td className="value changed">{formatField(after, schemaOf(path))}</td>
                    </tr>
                  ))}
                </tbody>
              </table>
            </Scroll>
          );
        }}
      </Loaded>
    </Card>
  );
}
