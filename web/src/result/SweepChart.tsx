import { lazy, type ReactNode, Suspense, useMemo } from "react";
import type { Result } from "../api/types";
import type { Plot } from "../charts/plot";
import { formatMetric, formatNumber, scalesItself } from "../text/quantities";
import { fileStem, humanise, midSentence } from "../text/words";
import { Choice, Toggle } from "../ui/Choice";
import { DownloadButton } from "../ui/download";
import { useView } from "../ui/hooks";
import { Card } from "../ui/Page";
import { Loading, Notice } from "../ui/states";
import { type Dimension, defaultAcross, linesOf, valueAt } from "./sweep";

const Chart = lazy(() => import("../charts/Chart"));

/** Past this many, lines can no longer be told apart by colour and marker. */
const lineLimit = 24;

interface Props {
  title: string;
  caption: string;
  result: Result;
  dimensions: Dimension[];
  selected?: number;
  onSelect: (index: number) => void;
  downloads: ReactNode;
}

export function SweepChart({ title, caption, result, dimensions, selected, onSelect, downloads }: Props) {
  const [view, changeView] = useView();
  const chart = useMemo(() => layOut(result, dimensions, view), [result, dimensions, view]);
  if (!chart) return null;
  const { plot, metric, across, others, lineCount } = chart;

  const picture = (format: "svg" | "png") => (
    <DownloadButton
      label={format.toUpperCase()}
      fileName={`${fileStem(`${title} ${metric}`)}.${format}`}
      content={async () => (await import("../charts/picture")).picture(plot, title, caption, format)}
    />
  );
  const scale = (name: "x" | "y") => (
    <Toggle
      label={`Log ${name}`}
      checked={plot[name].log}
      disabled={!chart.canLog[name]}
      onChange={(log) => changeView({ [`${name}Scale`]: log ? "log" : "linear" })}
    />
  );

  return (
    <Card
      title={`${humanise(metric)} by ${midSentence(across.title)}`}
      actions={
        <>
          {picture("svg")}
          {picture("png")}
          {downloads}
        </>
      }
    >
      <div className="toolbar">
        <Choice
          label="Metric"
          value={metric}
          options={Object.keys(result.metrics).map((name) => ({ value: name, label: humanise(name) }))}
          onChange={(name) => changeView({ metric: name })}
        />
        {dimensions.length > 1 && (
          <Choice
            label="Across"
            value={across.path}
            options={dimensions.map(({ path, title }) => ({ value: path, label: title }))}
            onChange={(path) => changeView({ x: path })}
          />
        )}
        {others.map(({ path, title, values }) => (
          <Choice
            key={path}
            label={title}
            none="All"
            value={view.get(path) ?? ""}
            options={[...values.values()].map(({ key, label }) => ({ value: key, label }))}
            onChange={(key) => changeView({ [path]: key })}
          />
        ))}
        {across.numeric && scale("x")}
        {scale("y")}
      </div>
      {lineCount > lineLimit && (
        <Notice tone="warning">
          The first {lineLimit} of {lineCount} lines are drawn. Choose one value in a menu above to see the others.
        </Notice>
      )}
      <Suspense fallback={<Loading what="the chart" />}>
        <Chart plot={plot} selected={selected} onSelect={onSelect} />
      </Suspense>
      <p className="hint">
        {result.metrics[metric]?.description} {humanise(result.metrics[metric]?.better ?? "neither")} is better. Click a
        point to see why it took as long as it did.
      </p>
    </Card>
  );
}

/** The plot that a view's settings ask for. A path among the settings keeps only the points with that value. */
function layOut({ points, metrics }: Result, dimensions: Dimension[], view: URLSearchParams) {
  const names = Object.keys(metrics);
  const metric =
    names.find((name) => name === view.get("metric")) ??
    names.find((name) => points.some((point) => point.metrics?.[name] !== undefined));
  const across = dimensions.find(({ path }) => path === view.get("x")) ?? defaultAcross(dimensions);
  if (!metric || !across) return undefined;

  // A path that moves with the x axis needs no lines of its own, unless x repeats a value as it moves.
  const apart = ({ axis, values }: Dimension) => axis !== across.axis || values.size > across.values.size;
  const others = dimensions.filter((dimension) => dimension !== across && apart(dimension));
  const pinned = others.filter(({ path }) => view.has(path));
  const shown = points.filter((point) => pinned.every((pin) => valueAt(point, pin).key === view.get(pin.path)));
  const lines = linesOf(shown, metric, across, others);

  const ticks = [...across.values.values()];
  const canLog = {
    x: across.numeric && ticks.every(({ at }) => at > 0),
    y: lines.every(({ marks }) => marks.every(({ y }) => y > 0)),
  };
  // A bar's length should stand for its value, so bars start on a linear scale.
  const isLog = (axis: "x" | "y") =>
    canLog[axis] && (view.get(`${axis}Scale`) ?? (across.numeric ? "log" : "linear")) === "log";
  const unit = metrics[metric]?.unit ?? "";
  const unitOnTicks = scalesItself(unit) || unit === "";
  const plot: Plot = {
    x: { title: across.title, ticks, numeric: across.numeric, log: isLog("x") },
    y: {
      title: unitOnTicks ? humanise(metric) : `${humanise(metric)} (${unit})`,
      log: isLog("y"),
      tick: unitOnTicks ? (value) => formatMetric(value, unit) : formatNumber,
      format: (value) => formatMetric(value, unit),
    },
    lines: lines.slice(0, lineLimit).map((line) => ({ ...line, name: line.name || humanise(metric) })),
  };
  return { plot, metric, across, others, canLog, lineCount: lines.length };
}
