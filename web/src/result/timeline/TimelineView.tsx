import { useArtifact } from "../../api/results";
import { ChartCard } from "../../charts/ChartCard";
import { Loaded } from "../../ui/states";
import type { PointViewProps } from "../PointViews";
import { timelineOf } from "./trace";

const readTrace = async (file: Blob) => timelineOf(JSON.parse(await file.text()).traceEvents);

export function TimelineView({ jobId, point, subject, caption }: PointViewProps) {
  const trace = useArtifact({ jobId, index: point.index }, "trace.json", readTrace);
  return (
    <Loaded query={trace} what="the timeline">
      {({ timeline, cut }) => (
        <ChartCard
          title={`Timeline of point ${point.index}`}
          subject={subject}
          caption={caption}
          figure={timeline}
          height={170 + 14 * timeline.rows.length}
        >
          <p className="hint">
            Drag the ends of the bar below the chart to zoom.
            {cut && " Only the first rows and spans are drawn; the point's trace.json opens whole in Perfetto."}
          </p>
        </ChartCard>
      )}
    </Loaded>
  );
}
