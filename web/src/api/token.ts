const storageKey = "dryrack.token";

export function currentToken(): string | null {
  return sessionStorage.getItem(storageKey) ?? localStorage.getItem(storageKey);
}

/** Keeps a token until the tab closes, or if it is to be remembered until it is forgotten. */
export function keepToken(token: string, remember: boolean) {
  forgetToken();
  (remember ? localStorage : sessionStorage).setItem(storageKey, token);
}

export function forgetToken() {
  sessionStorage.removeItem(storageKey);
  localStorage.removeItem(storageKey);
}
