import { useMutation } from "@tanstack/react-query";
import { convertGraph, uploadFile } from "../api/files";

import { FileButton } from "../ui/Choice";
import { Failed, Warnings } from "../ui/states";
import { pictureOf, withPicture } from "./graphPicture";

/** Short ways to fill in a vision graph: all of it from a runvx file, or its first input from a picture. */
export function GraphFiles({ spec, onChange }: { spec: unknown; onChange: (spec: unknown) => void }) {
  const reading = useMutation({
    async mutationFn({ file, isPicture }: { file: File; isPicture: boolean }) {
      if (isPicture) return { spec: withPicture(spec, (await uploadFile(file)).id), warnings: [] };
      const converted = await convertGraph(file);
      const picture = pictureOf(spec);
      if (picture === undefined) return converted;
      return {
        spec: withPicture(converted.spec, picture),
        warnings: [
          ...converted.warnings,
          "The picture that you chose is kept as the first image, in place of its stand-in.",
        ],
      };
    },
    onSuccess: (read) => onChange(read.spec),
  });
  const name = reading.variables?.file.name;
  return (
    <div className="stack tight">
      <div className="row">
        <FileButton
          label="Open a runvx graph"
          accept=".gdf,text/plain"
          onChoose={(file) => reading.mutate({ file, isPicture: false })}
        />
        <FileButton
          label="Use a picture as the first input"
          accept=".png,.jpg,.jpeg,.pgm"
          onChoose={(file) => reading.mutate({ file, isPicture: true })}
        />
        <output className="hint">
          {reading.isPending ? `Reading ${name}…` : reading.isSuccess && `Took ${name}.`}
        </output>
      </div>
      {reading.error && <Failed title={`Could not use ${name}`} error={reading.error} />}
      <Warnings warnings={reading.data?.warnings ?? []} />
    </div>
  );
}
