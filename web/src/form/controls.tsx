import { type InputHTMLAttributes, type ReactNode, useState } from "react";
import type { FieldError } from "../api/types";
import type { Path } from "../schema/json";
import { controlId, isWithin, useForm } from "./context";
import type { Notation } from "./notation";

export interface ControlAttributes {
  id: string;
  "aria-invalid": boolean;
  "aria-describedby": string;
}

interface LabelledProps {
  path: Path;
  label: string;
  hint?: ReactNode;
  /** Stands at the end of the label's line. */
  action?: ReactNode;
  wide?: boolean;
  children: (control: ControlAttributes) => ReactNode;
}

/** A control with its label, its help, and the server's complaints about it. */
export function Labelled({ path, label, hint, action, wide, children }: LabelledProps) {
  const errors = useForm().errors.filter(({ pointer }) => isWithin(pointer, path));
  const id = controlId(path);
  return (
    <div className={wide ? "field wide" : "field"}>
      <div className="field-head">
        <label htmlFor={id}>{label}</label>
        {action}
      </div>
      {children({ id, "aria-invalid": errors.length > 0, "aria-describedby": `${id}:help` })}
      <div id={`${id}:help`}>
        <Errors errors={errors} />
        {hint && <p className="hint">{hint}</p>}
      </div>
    </div>
  );
}

export function Errors({ errors }: { errors: FieldError[] }) {
  return [...new Set(errors.map(({ detail }) => detail))].map((detail) => (
    <p key={detail} className="field-error">
      {detail}
    </p>
  ));
}

interface TypedProps extends Omit<InputHTMLAttributes<HTMLElement>, "value" | "onChange"> {
  notation: Notation;
  value: unknown;
  multiline?: boolean;
  rows?: number;
  onChange: (value: unknown) => void;
}

/** A box for a value. It keeps the text as typed ("1, 2,") for as long as the value is the one read from it. */
export function TypedInput({ notation, value, multiline, onChange, ...attributes }: TypedProps) {
  const [typed, setTyped] = useState<{ text: string; meaning: string }>();
  const Box = multiline ? "textarea" : "input";
  const text = typed && typed.meaning === JSON.stringify(value) ? typed.text : notation.write(value);
  const readings = notation.readings?.(text) ?? [];
  function type(next: string) {
    const meant = notation.read(next);
    setTyped({ text: next, meaning: JSON.stringify(meant) });
    onChange(meant);
  }
  return (
    <>
      <Box
        autoComplete="off"
        autoCapitalize="off"
        spellCheck={false}
        {...attributes}
        value={text}
        onChange={({ target }) => type(target.value)}
      />
      {readings.length > 0 && (
        <div className="row" role="alert">
          A comma here may group thousands or part values. Which is meant?
          {readings.map((reading) => (
            <button key={reading} type="button" className="small" onClick={() => type(reading)}>
              {reading}
            </button>
          ))}
        </div>
      )}
    </>
  );
}
