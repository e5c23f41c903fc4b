import { useEffect, useState } from "react";
import { useSearchParams } from "react-router";

export type ViewChanges = Record<string, string | string[] | undefined>;

/** A view's settings, kept in its URL so that the address restores it. An empty value removes its setting. */
export function useView(): [URLSearchParams, (changes: ViewChanges) => void] {
  const [view, setView] = useSearchParams();
  function change(changes: ViewChanges) {
    const next = new URLSearchParams(view);
    for (const [name, values] of Object.entries(changes)) {
      next.delete(name);
      for (const value of [values].flat()) if (value) next.append(name, value);
    }
    setView(next, { replace: true });
  }
  return [view, change];
}

/** The text, once typing has paused. */
export function useSettled(text: string): string {
  const [settled, setSettled] = useState(text);
  useEffect(() => {
    const timer = setTimeout(() => setSettled(text), 250);
    return () => clearTimeout(timer);
  }, [text]);
  return settled;
}

/** A setting that holds several values with commas between them, as the API's parameters do. */
export function listIn(view: URLSearchParams, name: string): string[] {
  return view.get(name)?.split(",").filter(Boolean) ?? [];
}

/** What a form holds and has not sent. It lasts as long as the tab, so that leaving the page loses nothing. */
export function useKept<T extends object>(name: string) {
  const key = `dryrack.kept.${name}`;
  const [kept, setKept] = useState<Partial<T>>(() => JSON.parse(sessionStorage.getItem(key) ?? "{}"));
  return {
    kept,
    change(changes: Partial<T>) {
      const next = { ...kept, ...changes };
      sessionStorage.setItem(key, JSON.stringify(next));
      setKept(next);
    },
    discard() {
      sessionStorage.removeItem(key);
      setKept({});
    },
  };
}
