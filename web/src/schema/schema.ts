import { formatMetric, formatValue } from "../text/quantities";
import type { Path } from "./json";

/** The part of JSON Schema that the API's document uses. */
export interface Schema {
  $ref?: string;
  type?: string | string[];
  format?: string;
  description?: string;
  default?: unknown;
  const?: unknown;
  enum?: unknown[];
  minimum?: number;
  maximum?: number;
  properties?: Record<string, Schema>;
  additionalProperties?: Schema | boolean;
  items?: Schema;
  oneOf?: Schema[];
  discriminator?: { propertyName?: string; mapping?: Record<string, string> };
  /** Must be given, here or by a sweep. */
  "x-needed"?: boolean;
  /** What a plain number counts. */
  "x-unit"?: string;
  "x-machine-type"?: string;
  "x-machine-schema"?: string;
}

export type Schemas = Record<string, Schema>;

/** Follows references, by name or by `$ref`. What stands beside a `$ref` wins over its target. */
export function resolve(schemas: Schemas, schema: Schema | undefined): Schema {
  if (!schema?.$ref) return schema ?? {};
  const { $ref, ...beside } = schema;
  return { ...resolve(schemas, schemas[$ref.slice($ref.lastIndexOf("/") + 1)]), ...beside };
}

export function hasType(schema: Schema, ...types: string[]): boolean {
  return [schema.type].flat().some((type) => type !== undefined && types.includes(type));
}

/** The member whose constant tells the alternatives of a `oneOf` apart. */
export function tagOf(schema: Schema): string {
  return schema.discriminator?.propertyName ?? "type";
}

/** The alternatives of a tagged `oneOf`, by tag. */
export function variantsOf(schemas: Schemas, schema: Schema): Map<string, Schema> {
  const variants = new Map<string, Schema>();
  for (const variant of (schema.oneOf ?? []).map((option) => resolve(schemas, option))) {
    const tag = variant.properties?.[tagOf(schema)]?.const;
    if (typeof tag === "string") variants.set(tag, variant);
  }
  return variants;
}

export function isScalar(schema: Schema): boolean {
  return schema.enum !== undefined || hasType(schema, "string", "integer", "number", "boolean") || isQuantity(schema);
}

export const quantityExamples: Record<string, string> = {
  size: "64 KiB",
  bandwidth: "400 Gb/s",
  time: "0.5 us",
  frequency: "745 MHz",
};

export function isQuantity(schema: Schema): boolean {
  return (schema.format ?? "") in quantityExamples;
}

export function choicesOf(schema: Schema): unknown[] | undefined {
  return schema.enum?.filter((choice) => choice !== null) ?? (hasType(schema, "boolean") ? [true, false] : undefined);
}

/** The schema of the value at a path, in whichever variant has it; an empty schema where none does. */
export function schemaAt(schemas: Schemas, root: Schema | undefined, path: Path): Schema {
  const schema = resolve(schemas, root);
  const [name, ...rest] = path;
  if (name === undefined) return schema;
  if (schema.items) return schemaAt(schemas, schema.items, rest);
  const variants = variantsOf(schemas, schema);
  if (name === tagOf(schema) && variants.size > 0) return { enum: [...variants.keys()] };
  const owner = [schema, ...variants.values()].find((option) => option.properties?.[name]);
  if (owner) return schemaAt(schemas, owner.properties?.[name], rest);
  return typeof schema.additionalProperties === "object" ? schemaAt(schemas, schema.additionalProperties, rest) : {};
}

/** A field's value in words, with the unit that its schema gives. */
export function formatField(value: unknown, schema: Schema = {}): string {
  const unit = schema["x-unit"];
  if (Array.isArray(value)) return value.map((item) => formatField(item, schema.items ?? schema)).join(", ");
  return typeof value === "number" && unit ? formatMetric(value, unit) : formatValue(value, schema.format);
}
