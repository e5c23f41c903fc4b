import type { ReactNode } from "react";
import { isObject } from "../schema/json";
import { formatValue } from "../text/quantities";
import { humanise } from "../text/words";

export function Facts({ children }: { children: ReactNode }) {
  return <dl className="facts">{children}</dl>;
}

export function Fact({ name, hint, children }: { name: string; hint?: string; children: ReactNode }) {
  return (
    <div>
      <dt title={hint}>{name}</dt>
      <dd>{children}</dd>
    </div>
  );
}

/** Any JSON value, for the parts of a result whose shape belongs to the job's kind. */
export function ValueTree({ value }: { value: unknown }) {
  if (Array.isArray(value) && value.every((item) => typeof item !== "object")) {
    return value.map((item) => formatValue(item)).join(", ") || "none";
  }
  if (!isObject(value) && !Array.isArray(value)) return formatValue(value);
  return (
    <Facts>
      {Object.entries(value).map(([name, item]) => (
        <Fact key={name} name={humanise(name)}>
          <ValueTree value={item} />
        </Fact>
      ))}
    </Facts>
  );
}
