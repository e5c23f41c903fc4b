import { useMutation } from "@tanstack/react-query";
import { Play } from "lucide-react";

import { useNavigate } from "react-router";
import { useMayWrite } from "../api/caller";
import { fieldErrors, isTransient } from "../api/client";
import { submitJob, usePreview } from "../api/submitting";
import type { JsonObject } from "../schema/json";
import { count } from "../text/words";
import { useSettled } from "../ui/hooks";
import { Failed, Notice, Warnings } from "../ui/states";
import { focusField } from "./context";

/** Checks the request with the server as it is typed, and submits it. A form not yet touched is not complained about. */
export function useSubmission(request: JsonObject, untouched: boolean) {
  const navigate = useNavigate();
  const text = JSON.stringify(request);
  const settled = useSettled(text);
  const preview = usePreview(untouched ? undefined : settled);
  const submission = useMutation({ mutationFn: submitJob });
  const refusal = submission.variables === text ? submission.error : null;
  const errors = fieldErrors(refusal) ?? preview.data?.errors ?? [];

  return {
    errors,
    failure: [refusal, preview.error].find((error) => error && !fieldErrors(error)),
    preview: errors.length === 0 ? preview.data?.preview : undefined,
    checking: text !== settled || preview.isFetching,
    pending: submission.isPending,
    submit() {
      if (submission.isPending) return;
      submission.mutate(text, {
        onSuccess: (job) => navigate(`/jobs/${job.id}`),
        onError: (error) => focusField(fieldErrors(error)?.[0]?.pointer ?? ""),
      });
    },
  };
}

export function SubmitPanel({
  submission,
  action = "Run job",
}: {
  submission: ReturnType<typeof useSubmission>;
  action?: string;
}) {
  const { errors, failure, preview, checking, pending, submit } = submission;
  const mayWrite = useMayWrite();
  let status = "Fill in the workload";
  if (preview) status = count(preview.points, "point");
  else if (errors.length > 0) status = `${count(errors.length, "thing")} to correct`;
  else if (failure) status = "Not checked";
  else if (checking) status = "Checking…";

  return (
    <section className="card stack" aria-label="Submit">
      <div className="heading">
        <output className="point-count" aria-busy={checking}>
          {status}
        </output>
        {mayWrite && (
          <button type="button" className="primary" disabled={pending} onClick={submit}>
            <Play /> {action}
          </button>
        )}
      </div>
      {!mayWrite && <p className="hint">Running a job needs a token with the role of user.</p>}
      {errors.length > 0 && (
        <Notice tone="error">
          <ul className="plain">
            {errors.map(({ pointer, detail }) => (
              <li key={`${pointer} ${detail}`}>
                {pointer && (
                  <button type="button" className="link code" onClick={() => focusField(pointer)}>
                    {pointer}
                  </button>
                )}
                <p>{detail}</p>
              </li>
            ))}
          </ul>
        </Notice>
      )}
      {failure && (
        <Failed
          title={
            isTransient(failure)
              ? "No answer came. Trying again cannot run the job twice"
              : "The server did not take the request"
          }
          error={failure}
        />
      )}
      <Warnings warnings={preview?.warnings ?? []} />
    </section>
  );
}
