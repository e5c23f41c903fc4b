import { useMutation } from "@tanstack/react-query";
import { convertTopology } from "../api/files";
import { FileButton } from "../ui/Choice";
import { Failed, Warnings } from "../ui/states";

/** Fills in a server's GPUs and links from what `nvidia-smi topo -m` printed. */
export function TopologyFile({ base, onRead }: { base: string; onRead: (overrides: unknown) => void }) {
  const reading = useMutation({
    mutationFn: (file: File) => convertTopology(file, base),
    onSuccess: ({ overrides }) => onRead(overrides),
  });
  return (
    <div className="stack tight">
      <div className="row">
        <FileButton label="Open the output of nvidia-smi topo -m" onChoose={reading.mutate} />
        <output className="hint">{reading.isSuccess && `Took ${reading.variables.name}.`}</output>
      </div>
      {reading.error && <Failed title={`Could not use ${reading.variables?.name}`} error={reading.error} />}
      <Warnings warnings={reading.data?.warnings ?? []} />
    </div>
  );
}
