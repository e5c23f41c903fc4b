import { useQuery } from "@tanstack/react-query";
import { type ReactNode, useMemo } from "react";
import { fetchPoints, useResult } from "../api/results";
import type { Job, Result } from "../api/types";
import { jobTitle } from "../jobs/badges";
import { captionOf, useDimensions } from "../result/controls";
import { PointTable } from "../result/PointTable";
import { humanise } from "../text/words";
import { Choice } from "../ui/Choice";
import { useView } from "../ui/hooks";
import { Card } from "../ui/Page";
import { Loaded, Notice, Warnings } from "../ui/states";
import { AgainstExpected } from "./AgainstExpected";
import { byQuantity, type Quantity } from "./quantities";

interface Props {
  /** The check or calibration, and its result. */
  job: Job;
  result: Result;
  measured: Job;
  /** The ids of the jobs whose points come before its own. */
  earlier: string[];
  /** Stands between the charts and the table. */
  children: ReactNode;
}

/** The part of an analysis that is about one measured job. */
export function Measured(props: Props) {
  const { measured } = props;
  const [view, changeView] = useView();
  const original = useResult(measured);
  const own = useOwnPoints(props);
  const quantities = useMemo(
    () => (original.data && own.data ? byQuantity(own.data, original.data) : []),
    [own.data, original.data],
  );
  const chosen = quantities.find(({ metric }) => metric === view.get("metric")) ?? quantities[0];
  const options = quantities.map(({ metric }) => ({ value: metric, label: humanise(metric) }));
  const menus = chosen && options.length > 1 && (
    <Choice label="Metric" value={chosen.metric} options={options} onChange={(metric) => changeView({ metric })} />
  );

  return (
    <>
      {measured.details.warnings && (
        <Notice tone="warning">
          The import of {jobTitle(measured)} warned: {measured.details.warnings}
        </Notice>
      )}
      <Loaded query={original.data ? { ...own, data: own.data && original.data } : original} what="the measurements">
        {() => chosen && <Figures {...props} {...chosen} menus={menus} />}
      </Loaded>
    </>
  );
}

/** All of one measured job's points. A large analysis comes thinned, but that still shows where they start. */
function useOwnPoints({ job, result, measured, earlier }: Props) {
  return useQuery({
    queryKey: ["result", job.id, "of", measured.id],
    staleTime: Number.POSITIVE_INFINITY,
    async queryFn() {
      const before = new Set<unknown>(earlier);
      const cursor = result.points.findLast(({ params }) => before.has(params.job))?.index;
      const all =
        result.points.length >= job.progress.done
          ? result.points
          : await fetchPoints(job.id, cursor, ({ params }) => params.job === measured.id || before.has(params.job));
      return all.flatMap(({ params: { job, ...params }, ...point }) =>
        job === measured.id ? [{ ...point, params }] : [],
      );
    },
  });
}

function Figures({
  job,
  result,
  measured,
  children,
  metric,
  unit,
  points,
  menus,
}: Props & Quantity & { menus: ReactNode }) {
  const [view, changeView] = useView();
  const dimensions = useDimensions(points, measured.kind, measured.request);
  const selected = points.find(({ index }) => String(index) === view.get("point"));
  const select = (index: number) => changeView({ point: String(index) });
  const metrics = Object.fromEntries(
    Object.entries(result.metrics).map(([name, about]) => [
      name,
      name.startsWith("ratio") ? about : { ...about, unit },
    ]),
  );
  const caption = `${measured.source} against ${captionOf(job, result)}`;
  const card = { subject: jobTitle(measured), caption, selected: selected?.index, onSelect: select };

  return (
    <>
      {points.some((point) => point.metrics.expected !== undefined) && (
        <AgainstExpected
          points={points}
          dimensions={dimensions}
          metric={metric}
          unit={unit}
          origin={measured.source}
          card={card}
          menus={menus}
        />
      )}
      {selected && (
        <Card title={`Point ${selected.index}`}>
          <p>{selected.error ?? selected.bottleneck}</p>
          <Warnings warnings={selected.warnings} />
        </Card>
      )}
      {children}
      <Card title="Points">
        <PointTable
          result={{ ...result, points, metrics }}
          dimensions={dimensions}
          selected={selected?.index}
          onSelect={select}
        />
        <p className="hint">{caption}</p>
      </Card>
    </>
  );
}
