import { LogOut } from "lucide-react";
import { useState } from "react";
import { useCaller } from "../api/caller";
import { currentToken, forgetToken, keepToken } from "../api/token";
import { Entry, Toggle } from "../ui/Choice";
import { Page } from "../ui/Page";
import { Notice } from "../ui/states";

/** Signing in or out loads the page again, so that nothing fetched under another token stays in memory. */
export function SignIn() {
  const [token, setToken] = useState("");
  const [remember, setRemember] = useState(false);
  return (
    <Page title="Sign in">
      <form
        className="card stack narrow"
        onSubmit={(event) => {
          event.preventDefault();
          keepToken(token, remember);
          location.reload();
        }}
      >
        <p>
          This server needs a token. Open the link that <code>./dryrack serve</code> printed, or ask its admin to make
          one with <code>./dryrack token</code>.
        </p>
        {currentToken() && (
          <Notice tone="error">The server did not accept that token. It may have been revoked.</Notice>
        )}
        {/* The pattern keeps out what a header cannot carry. */}
        <Entry
          label="Token"
          type="password"
          autoComplete="off"
          required
          pattern="[ -~]+"
          value={token}
          onChange={(text) => setToken(text.trim())}
        />
        <div className="heading">
          <Toggle label="Remember it in this browser" checked={remember} onChange={setRemember} />
          <button type="submit" className="primary">
            Sign in
          </button>
        </div>
      </form>
    </Page>
  );
}

export function SignOut() {
  const caller = useCaller();
  if (!caller.isSuccess || !currentToken()) return null;
  function signOut() {
    forgetToken();
    location.reload();
  }
  return (
    <div className="row caller">
      <span>{caller.data.owner}</span> <span className="tag">{caller.data.role}</span>
      <button type="button" className="icon" aria-label="Sign out" title="Sign out" onClick={signOut}>
        <LogOut />
      </button>
    </div>
  );
}
