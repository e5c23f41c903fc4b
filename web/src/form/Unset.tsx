import type { FieldProps } from "./ValueField";

/** Takes a value out of the machine, as a null in a merge patch does, or puts it back. */
export function Unset({ path, label, schema, value, inherited, onChange }: FieldProps) {
  const withinList = path.some((name) => /^\d+$/.test(name));
  const optional = !schema["x-needed"] && inherited !== undefined && inherited !== schema.default;
  if (path[0] !== "overrides" || withinList || !(optional || value === null)) return null;
  const action = value === null ? "Keep" : "Unset";
  return (
    <button
      type="button"
      className="link"
      aria-label={`${action} ${label.toLowerCase()}`}
      onClick={() => onChange(value === null ? undefined : null)}
    >
      {action}
    </button>
  );
}
