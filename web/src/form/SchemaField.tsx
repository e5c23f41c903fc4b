import { Plus, X } from "lucide-react";
import { type ReactNode, useState } from "react";
import { isObject, member, type Path, pointerTo, withMember } from "../schema/json";
import { resolve, type Schema, tagOf, variantsOf } from "../schema/schema";
import { humanise } from "../text/words";
import { controlId, isWithin, useForm } from "./context";
import { Errors } from "./controls";
import { Unset } from "./Unset";
import { type FieldProps, ValueField } from "./ValueField";

/** The fields for any schema. Objects, variants and arrays of them nest; the rest are single controls. */
export function SchemaField(props: FieldProps) {
  const { schemas } = useForm();
  const schema = withKeys(resolve(schemas, props.schema), props.inherited);
  const field = { ...props, schema, inherited: props.inherited ?? schema.default };
  const nests = (inner: Schema) => inner.properties !== undefined || variantsOf(schemas, inner).size > 0;
  if (nests(schema)) {
    return (
      <Group {...field}>
        <Unset {...field} />
        {field.value === null ? <p className="hint">The machine is left without this.</p> : <Members {...field} />}
      </Group>
    );
  }
  if (nests(resolve(schemas, schema.items))) {
    return (
      <Group {...field}>
        <Items {...field} />
      </Group>
    );
  }
  return <ValueField {...field} />;
}

/** A map in a machine has a field for each key that it holds. An empty one is typed as JSON. */
function withKeys(schema: Schema, inherited: unknown): Schema {
  const { additionalProperties: each } = schema;
  const keys = isObject(inherited) ? Object.keys(inherited) : [];
  if (schema.properties || typeof each !== "object" || keys.length === 0) return schema;
  return { ...schema, properties: Object.fromEntries(keys.map((key) => [key, each])) };
}

/** An object's fields, and for a tagged `oneOf` the choice of variant before them. */
export function Members({ path, schema, value, inherited, onChange }: Omit<FieldProps, "label">) {
  const { schemas, errors } = useForm();
  const variants = variantsOf(schemas, schema);
  const tag = variants.size > 0 ? tagOf(schema) : undefined;
  const inheritedType = tag && member(inherited, tag);
  const type = tag && (member(value, tag) ?? inheritedType);
  const properties = (tag ? variants.get(String(type)) : schema)?.properties ?? {};
  // An object whose type changes is replaced whole, and so inherits nothing.
  const base = type === inheritedType ? inherited : undefined;
  // Overrides are merged into the machine. Elsewhere an object replaces its default, so a change starts from a copy.
  const current = path[0] === "overrides" ? value : (value ?? inherited);
  // Members that the schema lacks are shown too, so that they can be removed.
  const given = Object.entries(isObject(value) ? value : {});
  const names = [...new Set([...Object.keys(properties), ...given.map(([name]) => name)])];

  function changeType(tag: string, next: unknown) {
    const shared = given.filter(([name]) => variants.get(String(next))?.properties?.[name]);
    onChange(withMember(Object.fromEntries(shared), tag, next));
  }

  return (
    <div className="fields">
      <div className="wide">
        <Errors errors={errors.filter(({ pointer }) => pointer === pointerTo(path))} />
      </div>
      {tag && (
        <ValueField
          path={[...path, tag]}
          label={humanise(tag)}
          schema={{
            "x-needed": true,
            enum: [...variants.keys()],
            description: variants.get(String(type))?.description,
          }}
          value={member(value, tag)}
          inherited={inheritedType}
          onChange={(next) => changeType(tag, next)}
        />
      )}
      {names
        .filter((name) => name !== tag && properties[name]?.const === undefined)
        .map((name) => (
          <SchemaField
            key={name}
            path={[...path, name]}
            label={humanise(name)}
            schema={properties[name] ?? {}}
            value={member(value, name)}
            inherited={member(base, name)}
            onChange={(next) => onChange(withMember(current, name, next))}
          />
        ))}
    </div>
  );
}

function Items({ path, label, schema, value, inherited, onChange }: FieldProps) {
  // An array is replaced whole, so a change starts from a copy of the inherited one.
  const items: unknown[] = [value, inherited].find(Array.isArray) ?? [];
  const errors = useForm().errors.filter(({ pointer }) => pointer === pointerTo(path));
  const change = (next: unknown[]) => onChange(next.length > 0 || inherited !== undefined ? next : undefined);
  return (
    <div className="stack tight">
      <Errors errors={errors} />
      {[...items.entries()].map(([position, item]) => (
        <div className="item" key={position}>
          <SchemaField
            path={[...path, String(position)]}
            label={`${label} ${position}`}
            schema={schema.items ?? {}}
            value={item}
            onChange={(next) => change(items.with(position, next ?? {}))}
          />
          <button
            type="button"
            className="icon"
            aria-label={`Remove ${label.toLowerCase()} ${position}`}
            onClick={() => change(items.toSpliced(position, 1))}
          >
            <X />
          </button>
        </div>
      ))}
      <div>
        <button type="button" className="small" onClick={() => change([...items, {}])}>
          <Plus /> Add to {label.toLowerCase()}
        </button>
      </div>
    </div>
  );
}

interface GroupProps {
  path: Path;
  label: string;
  schema: Schema;
  value: unknown;
  children: ReactNode;
}

/** Folds away while it holds nothing. A folded group draws nothing, which also ends a schema that refers to itself. */
export function Group({ path, label, schema, value, children }: GroupProps) {
  const { errors, sweep } = useForm();
  const inUse =
    value !== undefined ||
    errors.some(({ pointer }) => isWithin(pointer, path)) ||
    sweep.some((row) => isWithin(pointerTo(row.path.split(".")), path));
  const [chosen, setChosen] = useState<boolean>();
  const open = chosen ?? inUse;
  return (
    <details className="group wide" open={open} onToggle={(event) => setChosen(event.currentTarget.open)}>
      <summary id={controlId(path)}>
        {label} <span className="hint">{schema.description}</span>
      </summary>
      {open && children}
    </details>
  );
}
