import { isActive } from "../api/jobs";
import { useResult } from "../api/results";
import type { Job, Sensitivity, Study } from "../api/types";
import { AnalysisView, isAnalysis } from "../check/AnalysisView";
import { SensitivityView } from "../choose/SensitivityView";
import { Empty, Loaded } from "../ui/states";
import { PointsView } from "./PointsView";
import { StudyView } from "./StudyView";

export function ResultView({ job }: { job: Job }) {
  const query = useResult(job);
  return (
    <Loaded query={query} what="the result">
      {(result) => {
        if (isAnalysis(job, result)) return <AnalysisView job={job} result={result} />;
        if (job.state === "succeeded" && result.summary) {
          if (job.kind === "sensitivity") return <SensitivityView summary={result.summary as Sensitivity} />;
          if (job.kind === "study") return <StudyView study={result.summary as Study} />;
        }
        if (result.points.length > 0) return <PointsView job={job} result={result} />;
        if (job.state === "queued") {
          return (
            <Empty title="Waiting for a worker">
              If nothing happens, check that one is running: <code>./dryrack worker</code> adds one.
            </Empty>
          );
        }
        if (isActive(job) || query.isPlaceholderData)
          return <Empty title="Running">Points appear as they finish.</Empty>;
        return <Empty title="No points">The job ended before any point did. Choose Run again to retry it.</Empty>;
      }}
    </Loaded>
  );
}
