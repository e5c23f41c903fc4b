import { useMutation } from "@tanstack/react-query";
import { convertModel } from "../api/files";
import { isObject } from "../schema/json";

import { formatNumber } from "../text/quantities";
import { FileButton } from "../ui/Choice";
import { Failed, Warnings } from "../ui/states";

/** Fills in a training job's model from a Hugging Face config.json. */
export function ModelFile({ spec, onChange }: { spec: unknown; onChange: (spec: unknown) => void }) {
  const reading = useMutation({
    mutationFn: convertModel,
    onSuccess: ({ model }) => onChange({ ...(isObject(spec) ? spec : {}), model }),
  });
  return (
    <div className="stack tight">
      <div className="row">
        <FileButton label="Open a Hugging Face config.json" accept=".json" onChoose={reading.mutate} />
        <output className="hint">
          {reading.isSuccess &&
            `Took ${reading.variables.name}: ${formatNumber(reading.data.parameters / 1e9)} billion weights.`}
        </output>
      </div>
      {reading.error && <Failed title={`Could not use ${reading.variables?.name}`} error={reading.error} />}
      <Warnings warnings={reading.data?.warnings ?? []} />
    </div>
  );
}
