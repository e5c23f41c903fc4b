import { Layers } from "lucide-react";
import { sourceOf } from "../machines/values";
import { isObject, type Path, pointerTo } from "../schema/json";
import { choicesOf, isScalar, quantityExamples, resolve, type Schema } from "../schema/schema";
import { formatNumber } from "../text/quantities";
import { focusField, useForm } from "./context";
import { type ControlAttributes, Labelled, TypedInput } from "./controls";
import { axesOf } from "./draft";
import { FileInput } from "./FileInput";
import { jsonNotation, listNotation, type Notation, scalarNotation, verbatimNotation } from "./notation";
import { Unset } from "./Unset";

export interface FieldProps {
  path: Path;
  label: string;
  schema: Schema;
  value: unknown;
  /** What holds while the field is empty: the machine's value, or the schema's default. */
  inherited?: unknown;
  onChange: (value: unknown) => void;
}

const sweepable = ["machine", "spec", "overrides"];

/** A field with one control: a menu, a number, a quantity, a list of those, or JSON for anything else. */
export function ValueField(props: FieldProps) {
  const { path, label, schema, value, inherited } = props;
  const { schemas, sweep, startSweep } = useForm();
  const dotted = path.join(".");
  const axis = axesOf(sweep).findIndex((rows) => rows.some((row) => row.path === dotted));
  const items = resolve(schemas, schema.items);
  const notation = notationOf(schema, items);
  const current = value ?? inherited;

  const action = startSweep &&
    axis < 0 &&
    sweepable.includes(path[0] ?? "") &&
    schema.format !== "file" &&
    notation !== verbatimNotation && (
      <button
        type="button"
        className="link"
        aria-label={`Sweep ${label.toLowerCase()}`}
        onClick={() => startSweep(dotted, current === undefined ? [] : [current])}
      >
        <Layers /> Sweep
      </button>
    );

  return (
    <Labelled
      path={path}
      label={label}
      hint={<Hint {...props} />}
      action={
        <div className="row">
          {axis < 0 && <Unset {...props} />}
          {action}
        </div>
      }
      wide={isCode(notation)}
    >
      {(control) =>
        axis < 0 ? (
          <Control {...props} control={control} notation={notation} />
        ) : (
          <button
            {...control}
            type="button"
            className="swept"
            onClick={() => focusField(pointerTo(["sweep", String(axis), dotted]))}
          >
            <Layers /> <span>{summarise(sweep.find((row) => row.path === dotted)?.values, notation)}</span>
          </button>
        )
      }
    </Labelled>
  );
}

function notationOf(schema: Schema, items: Schema): Notation {
  if (schema.format === "multiline") return verbatimNotation;
  return isScalar(schema) ? scalarNotation(schema) : isScalar(items) ? listNotation(items) : jsonNotation;
}

function isCode(notation: Notation): boolean {
  return notation === jsonNotation || notation === verbatimNotation;
}

function summarise(values: unknown, { write }: Notation): string {
  if (isObject(values)) return `${write(values.from)} to ${write(values.to)}`;
  return [values].flat().map(write).join(", ") || "No values yet";
}

function Control(props: FieldProps & { control: ControlAttributes; notation: Notation }) {
  const { schema, value, inherited, onChange, control, notation } = props;
  const choices = choicesOf(schema)?.map(notation.write);
  const fallback = value === null ? "unset" : notation.write(inherited);
  if (schema.format === "file") return <FileInput control={control} value={value} onChange={onChange} />;
  if (choices) {
    const chosen = notation.write(value);
    return (
      <select {...control} value={chosen} onChange={(event) => onChange(notation.read(event.target.value))}>
        <option value="">{fallback ? `${fallback} (default)` : "Choose…"}</option>
        {[...new Set([...choices, chosen])].filter(Boolean).map((choice) => (
          <option key={choice}>{choice}</option>
        ))}
      </select>
    );
  }
  const example = quantityExamples[schema.format ?? ""];
  return (
    <TypedInput
      {...control}
      notation={notation}
      multiline={isCode(notation)}
      rows={notation === verbatimNotation ? 18 : undefined}
      className={isCode(notation) ? "code" : undefined}
      placeholder={fallback || (example && `such as ${example}`)}
      value={value}
      onChange={onChange}
    />
  );
}

function Hint({ path, schema, value, inherited }: FieldProps) {
  const { sources } = useForm();
  const unit = schema["x-unit"];
  const kept = path[0] === "overrides" && value === undefined && inherited !== undefined;
  const source = kept ? sourceOf(sources, path.slice(1)) : undefined;
  return (
    <>
      {schema["x-needed"] && path[0] === "spec" && <strong>Needed. </strong>}
      {schema.description} {unit && !schema.description?.toLowerCase().includes(unit.toLowerCase()) && `In ${unit}.`}{" "}
      {boundsOf(schema)}{" "}
      {source && (
        <span className="tag" title={source.source}>
          {source.known}
        </span>
      )}
    </>
  );
}

function boundsOf({ minimum, maximum }: Schema): string {
  if (minimum === undefined) return maximum === undefined ? "" : `At most ${formatNumber(maximum)}.`;
  if (maximum === undefined) return `At least ${formatNumber(minimum)}.`;
  return minimum === maximum ? "" : `From ${formatNumber(minimum)} to ${formatNumber(maximum)}.`;
}
