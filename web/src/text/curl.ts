function quoted(text: string): string {
  return `'${text.replaceAll("'", `'\\''`)}'`;
}

/** A POSIX shell command that posts the JSON, whatever quotes or dollars it holds. */
export function curlCommand(url: string, json: string): string {
  return `curl ${quoted(url)} \\\n  -H 'Content-Type: application/json' \\\n  --data-raw ${quoted(json)}`;
}
