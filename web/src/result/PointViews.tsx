import { ChartGantt } from "lucide-react";
import { type ComponentType, lazy, Suspense } from "react";
import { usePoint } from "../api/results";
import type { DetailsByKind, PointDetail } from "../api/types";
import { Loading } from "../ui/states";
import { Pictures } from "./graph/Pictures";
import { KernelView } from "./kernel/KernelView";
import { StepsView } from "./program/StepsView";
import { ReplayView } from "./replay/ReplayView";
import { TimelineView } from "./timeline/TimelineView";
import { TrainingView } from "./training/TrainingView";

export interface PointViewProps {
  jobId: string;
  point: PointDetail;
  subject: string;
  caption: string;
  /** A sweep's traces and pictures are made on demand by a worker, so they wait until a point is chosen. */
  chosen: boolean;
}

export type KindViewProps<K extends keyof DetailsByKind> = PointViewProps & { details: DetailsByKind[K] };

const views: { [K in keyof DetailsByKind]: ComponentType<KindViewProps<K>> } = {
  opencl: KernelView,
  openvx: lazy(() => import("./graph/GraphView")),
  program: StepsView,
  replay: ReplayView,
  training: TrainingView,
};

export function hasView(kind: string): kind is keyof DetailsByKind {
  return Object.hasOwn(views, kind);
}

function KindView<K extends keyof DetailsByKind>({ kind, ...props }: PointViewProps & { kind: K }) {
  const View: ComponentType<KindViewProps<K>> = views[kind];
  return <View {...props} details={props.point.details as DetailsByKind[K]} />;
}

interface Props extends Omit<PointViewProps, "point"> {
  /** Absent for an imported point, whose details are those of a log's row whatever its kind. */
  kind?: string;
  index: number;
  onChoose: () => void;
}

/** The wide views of one point: its kind's own, and those of its artifacts. */
export function PointViews({ kind, index, onChoose, ...shared }: Props) {
  const point = usePoint(shared.jobId, index).data;
  if (!point || point.error) return null;
  const props = { ...shared, point };
  const { chosen } = shared;
  const has = (ending: string) => point.artifacts.some((name) => name.endsWith(ending));
  return (
    <>
      {chosen && has("trace.json") && <TimelineView {...props} />}
      {kind && hasView(kind) && (
        <Suspense fallback={<Loading what="the point" />}>
          <KindView kind={kind} {...props} />
        </Suspense>
      )}
      {chosen && has(".png") && <Pictures {...props} />}
      {!chosen && has("trace.json") && (
        <div className="row">
          <button type="button" onClick={onChoose}>
            <ChartGantt />
            Show the timeline {has(".png") && "and pictures "}of point {index}
          </button>
        </div>
      )}
    </>
  );
}
