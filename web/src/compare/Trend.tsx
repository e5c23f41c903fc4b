import { useComparison } from "../api/comparisons";
import type { Job } from "../api/types";
import { useDimensions } from "../result/controls";
import { pinned } from "../result/sweep";
import { useView } from "../ui/hooks";
import { Loaded, Notice, Warnings } from "../ui/states";
import { findingOf, sample } from "./entrants";
import { type Followed, historyOf } from "./history";
import { TrendChart } from "./TrendChart";
import { TrendTable } from "./TrendTable";

interface Props {
  label: string;
  /** Where the label has several. */
  workload?: string;
  /** The oldest first. */
  runs: Job[];
}

/** The reference is the newest run, or a baseline that is one of this workload. */
export function Trend({ label, workload, runs }: Props) {
  const [view] = useView();
  const ids = runs.map(({ id }) => id);
  const baseline = view.get("baseline");
  const usual = useComparison({ jobs: ids.toReversed().join(","), sample });
  // Workloads share the page's settings, and may not share their metrics.
  const metric = usual.data?.metrics.find((name) => name === view.get("metric"));
  const reference = baseline ? [`baseline:${baseline}`] : [];
  const asked = useComparison({ jobs: [...reference, ...ids.toReversed()].join(","), metric, sample });
  const unfit = !!baseline && !!asked.data && ["incomparable", "another-task"].includes(findingOf(asked.data, 1));
  return (
    <Loaded query={unfit ? usual : asked} what="the trend">
      {(comparison) => (
        <>
          {unfit && (
            <Notice tone="warning">
              The baseline {baseline} is not of this workload: {asked.data?.reasons[1]}.
            </Notice>
          )}
          <Warnings warnings={comparison.warnings.slice(0, 3)} />
          <TrendView
            label={label}
            runs={runs}
            suffix={workload ? `: ${workload}` : ""}
            comparison={comparison}
            baseline={(comparison.jobs.length > ids.length && baseline) || undefined}
          />
        </>
      )}
    </Loaded>
  );
}

function TrendView({ label, ...followed }: Followed & { label: string }) {
  const { jobs, rows } = followed.comparison;
  const [view] = useView();
  const dimensions = useDimensions(rows, jobs[0]?.kind);
  const history = historyOf(followed, pinned(rows, dimensions, view), dimensions);
  return (
    <>
      <TrendChart label={label} history={history} dimensions={dimensions} />
      <TrendTable history={history} />
    </>
  );
}
