import { Flag } from "lucide-react";
import { useState } from "react";
import { Link } from "react-router";
import { useBaselines, useSetBaseline } from "../api/comparisons";
import { Entry } from "../ui/Choice";
import { Dialog } from "../ui/Dialog";
import { Failed } from "../ui/states";

export function BaselineButton({ job }: { job: string }) {
  const baselines = useBaselines().data ?? [];
  const naming = useSetBaseline(job);
  const [name, setName] = useState<string>();
  const own = baselines.filter((baseline) => baseline.job === job).map((baseline) => baseline.name);
  return (
    <>
      <button type="button" onClick={() => setName("")}>
        <Flag /> {own.length > 0 ? `Baseline ${own.join(", ")}` : "Make a baseline"}
      </button>
      {name !== undefined && (
        <Dialog title="Make this run a baseline" onClose={() => setName(undefined)}>
          <p>
            Comparisons and CI gates can then name it, and it is kept from deletion until its name is removed from the{" "}
            <Link to="/baselines">baselines</Link>.
          </p>
          <Entry label="Baseline's name" required value={name} onChange={setName} />
          {baselines.some((baseline) => baseline.name === name) && (
            <p className="hint">That name will move to this run.</p>
          )}
          {naming.error && <Failed title="The baseline was not saved" error={naming.error} />}
          <div className="row end">
            <button type="button" onClick={() => setName(undefined)}>
              Close
            </button>
            <button
              type="submit"
              className="primary"
              disabled={!name}
              onClick={(event) => {
                event.preventDefault();
                naming.mutate(name, { onSuccess: () => setName(undefined) });
              }}
            >
              Save baseline
            </button>
          </div>
        </Dialog>
      )}
    </>
  );
}
