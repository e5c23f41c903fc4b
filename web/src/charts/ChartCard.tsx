import { lazy, type ReactNode, Suspense, useState } from "react";
import { fileStem } from "../text/words";
import { DownloadButton } from "../ui/download";
import { Card } from "../ui/Page";
import { Loading, Notice } from "../ui/states";
import type { ChartProps } from "./Chart";
import { type Figure, lineLimit } from "./plot";

/** Call it early to fetch the chart library while the data is on its way. */
export const loadChart = () => import("./Chart");

const Chart = lazy(loadChart);

interface Props extends ChartProps {
  title: string;
  /** What a downloaded picture is of, and where its numbers came from. */
  subject: string;
  caption: string;
  /** What the menus have narrowed it to. */
  narrowed?: string;
  controls?: ReactNode;
  /** In place of the figure's own data. */
  csv?: () => Promise<Blob>;
  children?: ReactNode;
}

/** A chart with its controls above, its notes below, and its downloads. */
export function ChartCard({
  title,
  subject,
  caption,
  narrowed,
  controls,
  csv,
  children,
  figure: whole,
  ...chart
}: Props) {
  const lines = whole.type === "plot" ? whole.lines.length : 0;
  const figure =
    whole.type === "plot" && lines > lineLimit ? { ...whole, lines: whole.lines.slice(0, lineLimit) } : whole;
  const [hidden, setHidden] = useState<string[]>([]);
  const visible = (of: Figure): Figure =>
    of.type === "plot" && lines > 1 ? { ...of, lines: of.lines.filter(({ name }) => !hidden.includes(name)) } : of;
  const shown = visible(figure);
  // A lone line has no legend to name it.
  const [lone, second] = shown.type === "plot" && lines > 1 ? shown.lines : [];
  const heading = [`${subject}: ${title}`, narrowed, !second && lone?.name].filter(Boolean).join(" · ");
  const picture = (format: "svg" | "png") => async () =>
    (await import("./picture")).picture(shown, heading, caption, format);
  const files = {
    svg: picture("svg"),
    png: picture("png"),
    csv:
      csv && !narrowed && hidden.length === 0
        ? csv
        : async () => (await import("./csv")).toCsv(visible(whole), narrowed),
  };
  const downloads = Object.entries(files).map(([format, content]) => (
    <DownloadButton
      key={format}
      label={format.toUpperCase()}
      fileName={`${fileStem(`${subject} ${title} ${narrowed ?? ""}`)}.${format}`}
      content={content}
    />
  ));

  return (
    <Card title={title} actions={downloads}>
      {controls && <div className="toolbar">{controls}</div>}
      {lines > lineLimit && (
        <Notice tone="warning">
          {lineLimit} of {lines} lines are drawn. Choose one value in a menu above to see the others.
        </Notice>
      )}
      <Suspense fallback={<Loading what="the chart" />}>
        <Chart figure={figure} onHide={setHidden} {...chart} />
      </Suspense>
      {children}
    </Card>
  );
}
