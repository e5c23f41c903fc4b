import { useMutation } from "@tanstack/react-query";
import { Download, LoaderCircle } from "lucide-react";

function save(file: Blob, name: string) {
  const link = document.createElement("a");
  link.href = URL.createObjectURL(file);
  link.download = name;
  link.click();
  // The browser reads the URL some time after the click.
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}

interface Props {
  label: string;
  fileName: string;
  /** To stand among a page's own actions. */
  large?: boolean;
  content: () => Promise<Blob>;
}

/** A button and not a link, since a link could not carry the client's headers. */
export function DownloadButton({ label, fileName, large, content }: Props) {
  const download = useMutation({ mutationFn: content, onSuccess: (file) => save(file, fileName) });
  return (
    <>
      <button
        type="button"
        className={large ? undefined : "small"}
        aria-label={`Download ${label}`}
        onClick={() => download.mutate()}
      >
        {download.isPending ? <LoaderCircle className="spin" /> : <Download />} {label}
      </button>
      {download.error && (
        <span className="field-error" role="alert">
          {download.error.message}
        </span>
      )}
    </>
  );
}
