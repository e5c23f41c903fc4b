import { useState } from "react";
import type { Source } from "../api/types";

export interface Edits {
  name?: string;
  description?: string;
  overrides?: unknown;
  /** By JSON pointer. */
  sources?: Record<string, Source>;
  /** What the last topology file put among the overrides. */
  topology?: unknown;
}

/** The unsaved edits of one version of a machine. They last as long as the tab, so that leaving the page loses none. */
export function useEdits(reference: string) {
  const key = `dryrack.edits.${reference}`;
  const [edits, setEdits] = useState<Edits>(() => JSON.parse(sessionStorage.getItem(key) ?? "{}"));
  return {
    edits,
    change(changes: Edits) {
      const next = { ...edits, ...changes };
      sessionStorage.setItem(key, JSON.stringify(next));
      setEdits(next);
    },
    discard() {
      sessionStorage.removeItem(key);
      setEdits({});
    },
  };
}
