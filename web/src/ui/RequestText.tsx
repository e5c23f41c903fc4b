import { Check, Copy } from "lucide-react";
import { useRef, useState } from "react";
import { currentToken } from "../api/token";
import { curlCommand } from "../text/curl";
import { Segments } from "./Choice";

const forms = ["JSON", "curl"] as const;

/** A job request as a file for `dryrack run`, or as a command. */
export function RequestText({ request }: { request: unknown }) {
  const [form, setForm] = useState<(typeof forms)[number]>("JSON");
  const [copied, setCopied] = useState<string>();
  const box = useRef<HTMLTextAreaElement>(null);
  const json = JSON.stringify(request, null, 2);
  const text = form === "JSON" ? json : curlCommand(new URL("api/v1/jobs", location.href).href, json, !!currentToken());

  async function copy() {
    box.current?.select();
    // A page served over plain HTTP from another machine has no clipboard; the text is then left selected.
    if (!isSecureContext) return;
    await navigator.clipboard.writeText(text);
    setCopied(text);
  }

  return (
    <div className="stack tight">
      <div className="heading">
        <Segments options={forms} value={form} onChange={setForm} />
        <button type="button" className="small" onClick={copy}>
          {copied === text ? <Check /> : <Copy />} {copied === text ? "Copied" : isSecureContext ? "Copy" : "Select"}
        </button>
      </div>
      <textarea ref={box} className="code" aria-label={`Request as ${form}`} readOnly rows={14} value={text} />
    </div>
  );
}
