import type { ReactNode } from "react";
import { fetchExport } from "../api/results";
import type { Job, Result } from "../api/types";
import { jobTitle } from "../jobs/badges";
import { humanise } from "../text/words";
import { Choice } from "../ui/Choice";
import { useView } from "../ui/hooks";
import { metricsIn } from "./band";
import type { JobSweepProps } from "./chart";
import { captionOf } from "./controls";
import { LineChart } from "./LineChart";
import { HeatMapChart, suitsHeatMap } from "./matrix/HeatMapChart";
import { limitsOf } from "./requirements";
import { RooflineChart, suitsRoofline } from "./roofline/RooflineChart";
import type { Dimension } from "./sweep";

interface Props {
  job: Job;
  result: Result;
  dimensions: Dimension[];
  selected?: number;
  onSelect: (index: number) => void;
}

/** The chart that suits a sweep, or the one that the reader chose. */
export function SweepChart({ job, result, dimensions, selected, onSelect }: Props) {
  const [view, changeView] = useView();
  const { points } = result;
  const metrics = metricsIn(points, result.metrics);
  const metric =
    metrics.find(({ name }) => name === view.get("metric")) ??
    metrics.find((each) => limitsOf(job, each).length > 0) ??
    metrics[0];
  if (!metric) return null;

  const charts: Record<string, (props: JobSweepProps) => ReactNode> = { "lines or bars": LineChart };
  if (dimensions.length > 1) charts["heat map"] = HeatMapChart;
  if (suitsRoofline(points, metrics)) charts.roofline = RooflineChart;
  const suited = charts.roofline ? "roofline" : suitsHeatMap(dimensions) ? "heat map" : "lines or bars";
  const names = Object.keys(charts);
  const chosen = names.find((name) => name === view.get("chart")) ?? suited;
  const Chart = charts[chosen] ?? LineChart;
  const menu = (setting: string, value: string, values: string[]) =>
    values.length > 1 && (
      <Choice
        label={humanise(setting)}
        value={value}
        options={values.map((name) => ({ value: name, label: humanise(name) }))}
        onChange={(name) => changeView({ [setting]: name })}
      />
    );

  return (
    <Chart
      jobId={job.id}
      points={points.filter((point) => point.metrics[metric.name] !== undefined)}
      dimensions={dimensions}
      metrics={metrics}
      metric={metric}
      limits={limitsOf(job, metric)}
      card={{
        subject: jobTitle(job),
        caption: captionOf(job, result),
        csv: () => fetchExport(job.id, "csv"),
        selected,
        onSelect,
      }}
      menus={
        <>
          {menu("chart", chosen, names)}
          {chosen !== "roofline" &&
            menu(
              "metric",
              metric.name,
              metrics.map(({ name }) => name),
            )}
        </>
      }
    />
  );
}
