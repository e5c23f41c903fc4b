import { X } from "lucide-react";
import { isObject, type JsonObject, type Path, withMember } from "../schema/json";
import { choicesOf, hasType, isQuantity, isScalar, type Schema } from "../schema/schema";
import { count, midSentence, pathTitle } from "../text/words";
import { Toggle } from "../ui/Choice";
import { useForm } from "./context";
import { type ControlAttributes, Errors, Labelled, TypedInput } from "./controls";
import { axesOf, type SweepRow, withoutPath } from "./draft";
import { jsonNotation, listNotation, scalarNotation } from "./notation";

interface Props {
  rows: SweepRow[];
  schemaOf: (path: string) => Schema;
  onChange: (rows: SweepRow[]) => void;
}

export function SweepEditor({ rows, schemaOf, onChange }: Props) {
  const errors = useForm().errors.filter(({ pointer }) => /^\/sweep(\/\d+)?$/.test(pointer));
  const replace = (old: SweepRow, next: SweepRow) => onChange(rows.map((row) => (row === old ? next : row)));
  return (
    <>
      <p className="hint">
        {rows.length === 0
          ? "Nothing is swept, so the job has one point. Choose Sweep beside any field to give it several values."
          : "The job has one point for each combination of these values."}
      </p>
      <Errors errors={errors} />
      {axesOf(rows).flatMap((axis, position) =>
        axis.map((row) => (
          <Row
            key={row.path}
            path={["sweep", String(position), row.path]}
            row={row}
            above={rows[rows.indexOf(row) - 1]}
            schema={schemaOf(row.path)}
            onChange={(next) => replace(row, next)}
            onRemove={() => onChange(withoutPath(rows, row.path))}
          />
        )),
      )}
    </>
  );
}

interface RowProps {
  path: Path;
  row: SweepRow;
  above?: SweepRow;
  schema: Schema;
  onChange: (row: SweepRow) => void;
  onRemove: () => void;
}

function Row({ path, row, above, schema, onChange, onRemove }: RowProps) {
  const title = pathTitle(row.path);
  const range = isObject(row.values) ? row.values : undefined;
  const list = Array.isArray(row.values) ? row.values : [];
  const setValues = (values: unknown) => onChange({ ...row, values });
  const canRange = !choicesOf(schema) && (isQuantity(schema) || hasType(schema, "integer", "number"));

  function setRange(wanted: boolean) {
    if (wanted) setValues({ from: list[0], to: list.at(-1), factor: 2 });
    else setValues([...new Set([range?.from, range?.to])].filter((end) => end !== undefined));
  }

  const actions = (
    <div className="row">
      {above && (
        <Toggle
          label={`In step with ${midSentence(pathTitle(above.path))}`}
          checked={row.joined}
          onChange={(joined) => onChange({ ...row, joined })}
        />
      )}
      {(canRange || range) && <Toggle label="Range" checked={range !== undefined} onChange={setRange} />}
      <button type="button" className="icon" aria-label={`Stop sweeping ${title.toLowerCase()}`} onClick={onRemove}>
        <X />
      </button>
    </div>
  );

  return (
    <div className="sweep-row">
      <Labelled
        path={path}
        label={`${title} values`}
        hint={
          <>
            <code>{row.path}</code>
            {isScalar(schema) &&
              list.length > 0 &&
              ` has ${count(list.length, "value")}: ${list.slice(0, 12).map(scalarNotation(schema).write).join(" · ")}${list.length > 12 ? " …" : ""}`}
          </>
        }
        action={actions}
      >
        {(control) =>
          range ? (
            <Range control={control} title={title} schema={schema} range={range} onChange={setValues} />
          ) : (
            <List control={control} title={title} schema={schema} values={row.values} onChange={setValues} />
          )
        }
      </Labelled>
    </div>
  );
}

interface ValuesProps {
  control: ControlAttributes;
  title: string;
  schema: Schema;
  onChange: (values: unknown) => void;
}

function List({ control, title, schema, values, onChange }: ValuesProps & { values: unknown }) {
  const list: unknown[] = Array.isArray(values) ? values : [];
  const choices = choicesOf(schema);
  if (choices) {
    return (
      <fieldset {...control} className="row" aria-label={`${title} values`} tabIndex={-1}>
        {[...new Set([...choices, ...list])].map((choice) => (
          <Toggle
            key={String(choice)}
            label={String(choice)}
            checked={list.includes(choice)}
            onChange={(wanted) => onChange(wanted ? [...list, choice] : list.filter((value) => value !== choice))}
          />
        ))}
      </fieldset>
    );
  }
  const scalar = isScalar(schema);
  return (
    <TypedInput
      {...control}
      notation={scalar ? listNotation(schema) : jsonNotation}
      multiline={!scalar}
      className={scalar ? undefined : "code"}
      placeholder={scalar ? "Values, with commas between them" : "A JSON array of values"}
      value={Array.isArray(values) && values.length === 0 ? undefined : values}
      onChange={(next) => onChange(next ?? [])}
    />
  );
}

function Range({ control, title, schema, range, onChange }: ValuesProps & { range: JsonObject }) {
  const growth = "step" in range ? "step" : "factor";
  const box = (name: string, of: Schema) => (
    <TypedInput
      {...control}
      id={name === "from" ? control.id : `${control.id}/${name}`}
      aria-label={`${title} ${name}`}
      notation={scalarNotation(of)}
      value={range[name]}
      // An emptied box keeps its member, so that the range remembers whether it has a step or a factor.
      onChange={(next) => onChange({ ...range, [name]: next })}
    />
  );
  return (
    <div className="range">
      <span>from</span>
      {box("from", schema)}
      <span>to</span>
      {box("to", schema)}
      <select
        aria-label={`How ${title.toLowerCase()} grows`}
        value={growth}
        onChange={({ target }) =>
          onChange({
            ...withMember(range, growth, undefined),
            [target.value]: target.value === "step" ? range.from : 2,
          })
        }
      >
        <option value="factor">times</option>
        <option value="step">plus</option>
      </select>
      {box(growth, growth === "step" ? schema : { type: "number" })}
    </div>
  );
}
