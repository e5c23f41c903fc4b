import { useSyncExternalStore } from "react";

export type Theme = "light" | "dark";

const storageKey = "dryrack.theme";
const systemIsDark = matchMedia("(prefers-color-scheme: dark)");
const listeners = new Set<() => void>();

function wantedTheme(): Theme {
  const chosen = localStorage.getItem(storageKey);
  if (chosen === "light" || chosen === "dark") return chosen;
  return systemIsDark.matches ? "dark" : "light";
}

function apply() {
  document.documentElement.dataset.theme = wantedTheme();
  for (const listener of listeners) listener();
}

function subscribe(listener: () => void) {
  listeners.add(listener);
  return () => listeners.delete(listener);
}

export function setTheme(theme: Theme) {
  localStorage.setItem(storageKey, theme);
  apply();
}

/** The reader's choice, or the system's until they make one. */
export function useTheme(): Theme {
  return useSyncExternalStore(subscribe, () => document.documentElement.dataset.theme as Theme);
}

systemIsDark.addEventListener("change", apply);
apply();
