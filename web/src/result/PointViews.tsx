import { lazy, Suspense } from "react";
import { usePoint } from "../api/results";
import type { PointDetail } from "../api/types";
import { Loading } from "../ui/states";
import { Pictures } from "./graph/Pictures";
import { KernelView } from "./kernel/KernelView";
import { isReplay, ReplayView } from "./replay/ReplayView";
import { TimelineView } from "./timeline/TimelineView";
import { isTraining, TrainingView } from "./training/TrainingView";

const GraphView = lazy(() => import("./graph/GraphView"));

export interface PointViewProps {
  jobId: string;
  point: PointDetail;
  subject: string;
  caption: string;
}

interface Props extends Omit<PointViewProps, "point"> {
  index: number;
  /** A sweep's traces and pictures are made on demand by a worker, so they wait until a point is chosen. */
  chosen: boolean;
  onChoose: () => void;
}

/** The wide views of one point. Each appears if the point has what it draws. */
export function PointViews({ index, chosen, onChoose, ...shared }: Props) {
  const point = usePoint(shared.jobId, index).data;
  if (!point) return null;
  const props = { ...shared, point };
  const has = (ending: string) => point.artifacts.some((name) => name.endsWith(ending));
  return (
    <>
      {Array.isArray(point.details.groups) && Array.isArray(point.spec.nodes) && (
        <Suspense fallback={<Loading what="the graph" />}>
          <GraphView {...props} />
        </Suspense>
      )}
      {isTraining(point.details) && <TrainingView index={index} details={point.details} />}
      {isReplay(point.details) && <ReplayView details={point.details} />}
      {has(".cl") && <KernelView {...props} />}
      {chosen && has(".png") && <Pictures {...props} />}
      {chosen && has("trace.json") && <TimelineView {...props} />}
      {!chosen && has("trace.json") && (
        <button type="button" onClick={onChoose}>
          Show the timeline {has(".png") && "and pictures "}of point {index}
        </button>
      )}
    </>
  );
}
