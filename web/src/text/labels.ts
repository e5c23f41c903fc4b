/**
 * Labels as people type them, each as KEY:VALUE. A comma starts another only where a key follows, since a value may
 * hold one. A bare word has the key "tag".
 */
export function parseLabels(text: string): string[] {
  return (/[:=]/.test(text) ? text.split(/,(?=[^,]*[:=])/) : text.split(","))
    .map((label) => label.trim())
    .filter(Boolean)
    .map((label) => {
      const [, key, value] = /^([^:]*?)\s*:\s*(.*)$/.exec(label) ?? /^(.*?)\s*=\s*(.*)$/.exec(label) ?? [];
      return `${key || "tag"}:${value ?? label}`;
    });
}
