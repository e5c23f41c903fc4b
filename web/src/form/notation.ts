import { choicesOf, hasType, isQuantity, type Schema } from "../schema/schema";
import { formatSize, magnitude } from "../text/quantities";

/** How a value is typed. Text that does not parse is passed on as it is, for the server to say what is wrong. */
export interface Notation {
  write(value: unknown): string;
  read(text: string): unknown;
}

const decimal = /^[+-]?(\d+\.?\d*|\.\d+)(e[+-]?\d+)?$/i;

/** A number with commas between its thousands, and perhaps a unit. */
const grouped = /^[1-9]\d{0,2}(,\d{3})+(?![\d,])/;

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
      const text =
        takesNumbers || isQuantity(schema)
          ? typed.trim().replace(grouped, (digits) => digits.replaceAll(",", ""))
          : typed.trim();
      if (text === "") return undefined;
      const choice = choicesOf(schema)?.find((option) => String(option) === text);
      return choice ?? (takesNumbers && decimal.test(text) && Number.isFinite(Number(text)) ? Number(text) : text);
    },
  };
}

/**
 * Where some commas have a space after them, those that do not are taken to group thousands: "512, 1,024" is two
 * values. So are they where a number would otherwise begin with a zero. What is then no number, the server refuses.
 */
function itemsOf(text: string): string[] {
  const groups = /,\s+\S|;|\d,0\d\d/.test(text);
  return text.split(groups ? /;|(?<!\d),|,(?!\d{3}(?!\d))/ : ",");
}

export function listNotation(items: Schema): Notation {
  const item = scalarNotation(items);
  return {
    write: (values) => (Array.isArray(values) ? values.map(item.write).join(", ") : item.write(values)),
    read(text) {
      const values = itemsOf(text)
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
  write: (value) => (value === undefined || value === null ? "" : JSON.stringify(value)),
  read(text) {
    try {
      return text.trim() === "" ? undefined : JSON.parse(text);
    } catch {
      return text;
    }
  },
};
