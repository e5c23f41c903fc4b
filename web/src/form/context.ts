import { createContext, useContext } from "react";
import type { FieldError, Source } from "../api/types";
import { type Path, pointerTo } from "../schema/json";
import type { Schemas } from "../schema/schema";
import type { SweepRow } from "./draft";

/** What every field needs to know of the form around it. */
export interface Form {
  schemas: Schemas;
  errors: FieldError[];
  sweep: SweepRow[];
  /** How the machine's values are known, by pointer into the machine. */
  sources: Record<string, Source>;
  /** Absent where nothing can be swept. */
  startSweep?(path: string, values: unknown[]): void;
}

export const FormContext = createContext<Form>({ schemas: {}, errors: [], sweep: [], sources: {} });

export function useForm(): Form {
  return useContext(FormContext);
}

export function isWithin(pointer: string, path: Path): boolean {
  return `${pointer}/`.startsWith(`${pointerTo(path)}/`);
}

export function controlId(path: Path): string {
  return `field${pointerTo(path)}`;
}

/** Moves to the control that a pointer names, or to the nearest one that holds it. */
export function focusField(pointer: string) {
  for (let rest = pointer; rest.includes("/"); rest = rest.slice(0, rest.lastIndexOf("/"))) {
    const control = document.getElementById(`field${rest}`);
    if (control) return control.focus();
  }
}
