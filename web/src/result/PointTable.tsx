import { CircleAlert, TriangleAlert } from "lucide-react";
import type { Point, Result } from "../api/types";
import { humanise } from "../text/words";
import { Scroll } from "../ui/Page";
import { metricsIn } from "./band";
import { MetricValue } from "./MetricValue";
import { type Dimension, valueAt } from "./sweep";

const pageSize = 25;

interface Props {
  result: Result;
  dimensions: Dimension[];
  selected?: number;
  onSelect: (index: number) => void;
}

/** The chart's data, and the keyboard's way to a point. It shows the page that holds the selected point. */
export function PointTable({ result: { points, metrics }, dimensions, selected, onSelect }: Props) {
  const position = points.findIndex(({ index }) => index === selected);
  const start = Math.floor(Math.max(position, 0) / pageSize) * pageSize;
  const page = points.slice(start, start + pageSize);
  const columns = metricsIn(page, metrics);

  const turn = (label: string, to: Point | undefined) => (
    <button type="button" className="small" disabled={!to} onClick={() => to && onSelect(to.index)}>
      {label}
    </button>
  );

  return (
    <>
      <Scroll label="Table of points">
        <table className="points" aria-label="Points">
          <thead>
            <tr>
              <th>Point</th>
              {dimensions.map(({ path, title, numeric }) => (
                <th key={path} title={path} className={numeric ? "number" : undefined}>
                  {title}
                </th>
              ))}
              {columns.map(({ name, description }) => (
                <th key={name} title={description} className="number">
                  {humanise(name)}
                </th>
              ))}
              <th>{page.some(({ bottleneck }) => bottleneck) ? "Bottleneck" : "Notes"}</th>
            </tr>
          </thead>
          <tbody>
            {page.map((point) => (
              <tr key={point.index} aria-current={point.index === selected}>
                <td>
                  <button
                    type="button"
                    className="link"
                    aria-label={`Explain point ${point.index}`}
                    onClick={() => {
                      onSelect(point.index);
                      document.getElementById("point")?.scrollIntoView({ block: "nearest" });
                    }}
                  >
                    #{point.index}
                  </button>
                </td>
                {dimensions.map((dimension) => (
                  <td key={dimension.path} className={dimension.numeric ? "number" : undefined}>
                    {valueAt(point, dimension).label}
                  </td>
                ))}
                {columns.map((metric) => (
                  <td key={metric.name} className="number">
                    <MetricValue point={point} metric={metric} />
                  </td>
                ))}
                <td className="words">
                  {point.error && <CircleAlert className="failed" role="img" aria-label="Error" />}
                  {point.warnings.length > 0 && (
                    <TriangleAlert className="warned" role="img" aria-label="Has warnings" />
                  )}{" "}
                  {point.error ?? point.bottleneck}
                </td>
              </tr>
            ))}
          </tbody>
        </table>
      </Scroll>
      {points.length > pageSize && (
        <div className="row end">
          <span className="hint">
            Page {start / pageSize + 1} of {Math.ceil(points.length / pageSize)}
          </span>
          {turn("Previous", points[start - pageSize])}
          {turn("Next", points[start + pageSize])}
        </div>
      )}
    </>
  );
}
