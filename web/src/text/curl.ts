function quoted(text: string): string {
  return `'${text.replaceAll("'", `'\\''`)}'`;
}

/** A POSIX shell command that posts the JSON, whatever quotes or dollars it holds. */
export function curlCommand(url: string, json: string, withToken = false): string {
  const header = withToken ? ` -H "Authorization: Bearer $DRYRACK_TOKEN"` : "";
  return `curl ${quoted(url)} \\\n  -H 'Content-Type: application/json'${header} \\\n  --data-raw ${quoted(json)}`;
}
