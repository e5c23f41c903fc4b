import { useMemo } from "react";
import { useCatalogue } from "../api/catalogue";
import type { Job, Result } from "../api/types";
import { hardwareOf } from "../jobs/hardware";
import { isObject } from "../schema/json";
import { schemaOfPath } from "../schema/kinds";
import { sweepOf } from "../schema/request";
import { humanise, midSentence } from "../text/words";
import { Choice, Toggle } from "../ui/Choice";
import { useView } from "../ui/hooks";
import { type Dimension, dimensionsOf, type Placed } from "./sweep";

/** The dimensions of points of a kind, whose schema says which are sizes. The `request` gives them its order. */
export function useDimensions(points: Placed[], kind: string | undefined, request?: object): Dimension[] {
  const catalogue = useCatalogue().data;
  // A fresh server takes some seconds to describe itself, and meanwhile a path's name has to do.
  return useMemo(
    () =>
      dimensionsOf(points, sweepOf(request ?? {}), (path) =>
        catalogue ? schemaOfPath(catalogue, kind ?? "", path).format : /bytes$/i.test(path) ? "size" : undefined,
      ),
    [points, request, kind, catalogue],
  );
}

/** Where a result's numbers came from, for a chart that leaves the page. */
export function captionOf(job: Job, { provenance }: Result): string {
  const origin = `${job.source}, Dryrack ${provenance.version}, model version ${provenance.modelVersion}`;
  const { tool, toolVersion, driver, measuredAt } = provenance.details;
  const made = [tool, toolVersion, driver, measuredAt].filter(Boolean).join(" ");
  const swept = new Set(sweepOf(job.request).flatMap(Object.keys));
  // Longer text, such as a kernel or a file's id, would say nothing in a caption.
  const fixed = Object.entries(isObject(job.request.spec) ? job.request.spec : {})
    .filter(
      ([name, value]) =>
        !swept.has(`spec.${name}`) && typeof value !== "object" && value !== "auto" && String(value).length <= 24,
    )
    .map(([name, value]) => `${midSentence(humanise(name))} ${value}`);
  return [origin, hardwareOf(job), made, fixed.join(", ")].filter(Boolean).join(" · ");
}

interface AxisProps {
  label: string;
  setting: string;
  chosen: Dimension;
  among: Dimension[];
}

export function AxisChoice({ label, setting, chosen, among }: AxisProps) {
  const [, changeView] = useView();
  if (among.length < 2) return null;
  const options = among.map(({ path, title }) => ({ value: path, label: title }));
  return (
    <Choice label={label} value={chosen.path} options={options} onChange={(path) => changeView({ [setting]: path })} />
  );
}

/** A menu for each dimension, to keep one of its values. With `one`, the first is kept until another is chosen. */
export function Pins({ dimensions, one }: { dimensions: Dimension[]; one?: boolean }) {
  const [view, changeView] = useView();
  return dimensions.map(({ path, title, values }) => (
    <Choice
      key={path}
      label={title}
      none={one ? undefined : "All"}
      value={values.get(view.get(path) ?? "")?.key ?? ""}
      options={[...values.values()].map(({ key, label }) => ({ value: key, label }))}
      onChange={(key) => changeView({ [path]: key })}
    />
  ));
}

/** Whether a view asks for a log scale on an axis. */
export function wantsLog(view: URLSearchParams, axis: string, byDefault: boolean): boolean {
  return view.has(`${axis}Scale`) ? view.get(`${axis}Scale`) === "log" : byDefault;
}

export function LogToggle({ axis, log, possible }: { axis: string; log: boolean; possible: boolean }) {
  const [, changeView] = useView();
  const change = (wanted: boolean) => changeView({ [`${axis}Scale`]: wanted ? "log" : "linear" });
  return <Toggle label={`Log ${axis}`} checked={log} disabled={!possible} onChange={change} />;
}
