import { Plus, X } from "lucide-react";
import { Labelled } from "./controls";
import type { Label } from "./draft";

export function LabelsEditor({ labels, onChange }: { labels: Label[]; onChange: (labels: Label[]) => void }) {
  const keys = labels.map(([key]) => key).filter(Boolean);
  const repeated = keys.find((key, position) => keys.indexOf(key) !== position);
  return (
    <Labelled path={["labels"]} label="Labels" hint="The list of jobs can be filtered by these." wide>
      {(control) => (
        <div className="stack tight">
          {[...labels.entries()].map(([position, [key, value]]) => (
            <div className="label-row" key={position}>
              <input
                aria-label={`Key of label ${position + 1}`}
                placeholder="key"
                value={key}
                onChange={({ target }) => onChange(labels.with(position, [target.value, value]))}
              />
              <input
                aria-label={`Value of label ${position + 1}`}
                placeholder="value"
                value={value}
                onChange={({ target }) => onChange(labels.with(position, [key, target.value]))}
              />
              <button
                type="button"
                className="icon"
                aria-label={`Remove label ${position + 1}`}
                onClick={() => onChange(labels.toSpliced(position, 1))}
              >
                <X />
              </button>
            </div>
          ))}
          {repeated && <p className="field-error">Two labels have the key “{repeated}”; only the last is kept.</p>}
          <div>
            <button
              id={control.id}
              type="button"
              className="small"
              aria-label="Add a label"
              onClick={() => onChange([...labels, ["", ""]])}
            >
              <Plus /> Add a label
            </button>
          </div>
        </div>
      )}
    </Labelled>
  );
}
