import { lazy, type ReactNode, Suspense } from "react";
import { fileStem } from "../text/words";
import { DownloadButton } from "../ui/download";
import { Card } from "../ui/Page";
import { Loading, Notice } from "../ui/states";
import type { ChartProps } from "./Chart";
import { lineLimit } from "./plot";

/** Call it early to fetch the chart library while the data is on its way. */
export const loadChart = () => import("./Chart");

const Chart = lazy(loadChart);

interface Props extends ChartProps {
  title: string;
  /** What a downloaded picture is of, and where its numbers came from. */
  subject: string;
  caption: string;
  controls?: ReactNode;
  /** In place of the figure's own data. */
  csv?: () => Promise<Blob>;
  children?: ReactNode;
}

/** A chart with its controls above, its notes below, and its downloads. */
export function ChartCard({ title, subject, caption, controls, csv, children, figure: whole, ...chart }: Props) {
  const lines = whole.type === "plot" ? whole.lines.length : 0;
  const figure =
    whole.type === "plot" && lines > lineLimit ? { ...whole, lines: whole.lines.slice(0, lineLimit) } : whole;
  const picture = (format: "svg" | "png") => async () =>
    (await import("./picture")).picture(figure, `${subject}: ${title}`, caption, format);
  const files = {
    svg: picture("svg"),
    png: picture("png"),
    csv: csv ?? (async () => (await import("./csv")).toCsv(whole)),
  };
  const downloads = Object.entries(files).map(([format, content]) => (
    <DownloadButton
      key={format}
      label={format.toUpperCase()}
      fileName={`${fileStem(`${subject} ${title}`)}.${format}`}
      content={content}
    />
  ));

  return (
    <Card title={title} actions={downloads}>
      {controls && <div className="toolbar">{controls}</div>}
      {lines > lineLimit && (
        <Notice tone="warning">
          The first {lineLimit} of {lines} lines are drawn. Choose one value in a menu above to see the others.
        </Notice>
      )}
      <Suspense fallback={<Loading what="the chart" />}>
        <Chart figure={figure} {...chart} />
      </Suspense>
      {children}
    </Card>
  );
}
