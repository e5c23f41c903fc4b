const storageKey = "dryrack.token";

export function currentToken(): string | null {
  return sessionStorage.getItem(storageKey) ?? localStorage.getItem(storageKey);
}

/** Keeps a token until the tab closes, or if it is to be remembered until it is forgotten. */
export function keepToken(token: string, remember: boolean) {
  forgetToken();
  (remember ? localStorage : sessionStorage).setItem(storageKey, token);
}

/** Takes the token out of the link that `serve` prints, so that it is not left in the address bar or the history. */
export function signInFromLink() {
  const token = /^#token=(\w+)$/.exec(location.hash)?.[1];
  if (!token) return;
  keepToken(token, true);
  history.replaceState(null, "", location.pathname + location.search);
}

export function forgetToken() {
  sessionStorage.removeItem(storageKey);
  localStorage.removeItem(storageKey);
}

/** Another tab may sign in or out. What this one holds was then fetched as someone else, so it loads again. */
export function followOtherTabs() {
  const token = currentToken();
  addEventListener("storage", () => currentToken() !== token && location.reload());
}
