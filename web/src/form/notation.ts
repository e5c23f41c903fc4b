import { choicesOf, hasType, isQuantity, type Schema } from "../schema/schema";
import { formatSize, magnitude } from "../text/quantities";

/** How a value is typed. Text that does not parse is passed on as it is, for the server to say what is wrong. */
export interface Notation {
  write(value: unknown): string;
  read(text: string): unknown;
  /** The plain ways to write a text that could mean either. It is not read until one is chosen. */
  readings?(text: string): string[];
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

/** Anything that parts values where commas also group thousands. */
const separator = /;|(?<!\d),|,(?!\d{3}(?!\d))/;

/**
 * The ways to cut a list into items. A comma before three digits groups thousands where others have a space after
 * them, or where a number would begin with a zero. It parts values in a rising list such as "32,64,128", whose other
 * commas do. Nothing settles "8,192" or "128,256", which have two readings.
 */
function splittingsOf(text: string): string[][] {
  const [whole, parted] = [text.split(separator), text.split(",")];
  if (whole.length === parted.length || /,\s+\S|;|\d,0\d\d/.test(text)) return [whole];
  const amounts = parted.filter((item) => item.trim()).map((item) => magnitude(item) ?? Number.NaN);
  const rises = amounts.every((amount, i) => amount > (amounts[i - 1] ?? -1));
  return rises && whole.filter((item) => item.trim()).length > 1 ? [parted] : [whole, parted];
}

export function listNotation(items: Schema): Notation {
  const item = scalarNotation(items);
  const valuesOf = (texts: string[]) => texts.map(item.read).filter((value) => value !== undefined);
  return {
    write: (values) => (Array.isArray(values) ? values.map(item.write).join(", ") : item.write(values)),
    read(text) {
      const [texts = [], rival] = splittingsOf(text);
      if (rival) return text;
      const values = valuesOf(texts);
      return values.length > 0 ? values : undefined;
    },
    readings(text) {
      const splittings = splittingsOf(text);
      return splittings.length > 1 ? splittings.map((texts) => valuesOf(texts).join(", ")) : [];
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
