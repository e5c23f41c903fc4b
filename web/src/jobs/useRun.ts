import { useMutation } from "@tanstack/react-query";
import { useNavigate } from "react-router";
import { submitJob } from "../api/submitting";

/** Submits a request, and opens its job with these settings. */
export function useRun(view = "") {
  const navigate = useNavigate();
  return useMutation({
    mutationFn: (request: object) => submitJob(JSON.stringify(request)),
    onSuccess: (job) => navigate(`/jobs/${job.id}${view}`),
  });
}
