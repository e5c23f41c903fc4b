import { choicesOf, hasType, type Schema } from "../schema/schema";
import { formatSize, magnitude } from "../text/quantities";

/** How a value is typed. Text that does not parse is passed on as it is, for the server to say what is wrong. */
export interface Notation {
  write(value: unknown): string;
  read(text: string): unknown;
}

const decimal = /^[+-]?(\d+\.?\d*|\.\d+)(e[+-]?\d+)?$/i;

export function scalarNotation(schema: Schema): Notation {
  const isSize = schema.format === "size";
  const takesNumbers = isSize || hasType(schema, "integer", "number") || !hasType(schema, "string");
  return {
    write(value) {
      if (value === undefined || value === null) return "";
      if (isSize && typeof value === "number" && magnitude(formatSize(value)) === value) return formatSize(value);
      return typeof value === "object" ? JSON.stringify(value) : String(value);
    },
    read(typed) {
      const text = typed.trim();
      if (text === "") return undefined;
      const choice = choicesOf(schema)?.find((option) => String(option) === text);
      return choice ?? (takesNumbers && decimal.test(text) && Number.isFinite(Number(text)) ? Number(text) : text);
    },
  };
}

export function listNotation(items: Schema): Notation {
  const item = scalarNotation(items);
  return {
    write: (values) => (Array.isArray(values) ? values.map(item.write).join(", ") : item.write(values)),
    read(text) {
      const values = text
        .split(/[,;]/)
        .map(item.read)
        .filter((value) => value !== undefined);
      return values.length > 0 ? values : undefined;
    },
  };
}

/** Text that is kept as it is typed, so that the server's line and column are those in the box. */
export const verbatimNotation: Notation = {
  write: (value) => (typeof value === "string" ? value : ""),
  read: (text) => (text.trim() === "" ? undefined : text),
};

export const jsonNotation: Notation = {
  write: (value) => (value === undefined ? "" : JSON.stringify(value)),
  read(text) {
    try {
      return text.trim() === "" ? undefined : JSON.parse(text);
    } catch {
      return text;
    }
  },
};
