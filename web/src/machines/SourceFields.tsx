import type { Source } from "../api/types";
import { leavesOf, pointerTo } from "../schema/json";
import { Choice, Entry, named } from "../ui/Choice";

export type Stated = Required<Source>;

const ways: Stated["known"][] = ["assumed", "datasheet", "measured", "fitted"];
const unstated: Stated = { known: "assumed", source: "" };

/** A source for each value that the overrides set. One that was given none is assumed. */
export function sourcesOf(overrides: unknown, given: Record<string, Stated> = {}): Record<string, Stated> {
  const pointers = leavesOf(overrides).flatMap(({ path, value }) => (value === null ? [] : [pointerTo(path)]));
  return Object.fromEntries(pointers.map((pointer) => [pointer, given[pointer] ?? unstated]));
}

export function SourceFields(props: {
  sources: Record<string, Stated>;
  onChange: (sources: Record<string, Stated>) => void;
}) {
  const { sources, onChange } = props;
  return Object.entries(sources).map(([pointer, source]) => {
    const dotted = pointer.slice(1).replaceAll("/", ".");
    const change = (changes: Partial<Stated>) => onChange({ ...sources, [pointer]: { ...source, ...changes } });
    return (
      <div className="toolbar" key={pointer}>
        <Entry
          label={`Source of ${dotted}`}
          className="search"
          value={source.source}
          onChange={(text) => change({ source: text })}
        />
        <Choice
          label="Known as"
          value={source.known}
          options={named(ways)}
          onChange={(way) => change({ known: ways.find((each) => each === way) })}
        />
      </div>
    );
  });
}
