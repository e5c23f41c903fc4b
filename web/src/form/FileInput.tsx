import { useMutation } from "@tanstack/react-query";
import { uploadFile } from "../api/files";
import type { ControlAttributes } from "./controls";

interface Props {
  control: ControlAttributes;
  value: unknown;
  onChange: (id: string | undefined) => void;
}

/** Uploads the chosen file at once; the field's value is the id that the server gives it. */
export function FileInput({ control, value, onChange }: Props) {
  const upload = useMutation({ mutationFn: uploadFile, onSuccess: ({ id }) => onChange(id) });
  return (
    <>
      <input {...control} type="file" onChange={({ target: { files } }) => files?.[0] && upload.mutate(files[0])} />
      {upload.isPending && <p className="hint">Uploading…</p>}
      {upload.error && <p className="field-error">{upload.error.message}</p>}
      {value !== undefined && (
        <p className="hint">
          Stored as <code>{String(value)}</code>.{" "}
          <button type="button" className="link" onClick={() => onChange(undefined)}>
            Remove
          </button>
        </p>
      )}
    </>
  );
}
