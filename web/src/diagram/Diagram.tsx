import { useId } from "react";
import { Scroll } from "../ui/Page";
import type { Box, Drawing, Place } from "./drawing";

/** A smooth path that starts and ends on the outer points, and bends towards the others. */
function pathThrough(points: Place[]): string {
  const steps = points.map(({ x, y }, i) => {
    const next = points[i + 1];
    if (i === 0 || !next) return `${i === 0 ? "M" : "L"}${x} ${y}`;
    const end = i + 2 === points.length ? next : { x: (x + next.x) / 2, y: (y + next.y) / 2 };
    return `Q${x} ${y} ${end.x} ${end.y}`;
  });
  return steps.join("");
}

function outline({ x, y, width, height }: Box) {
  return { x: x - width / 2, y: y - height / 2, width, height, rx: 6 };
}

export function Diagram({ drawing, label }: { drawing: Drawing; label: string }) {
  const { width, height, boxes, links, frames = [] } = drawing;
  const arrow = useId();
  // It shrinks to fit only as far as its text stays legible, and then scrolls.
  const size = { maxWidth: width, minWidth: 0.72 * width };
  return (
    <Scroll label={label}>
      <svg className="diagram" viewBox={`0 0 ${width} ${height}`} style={size} role="img" aria-label={label}>
        <marker id={arrow} viewBox="0 0 8 8" refX={8} refY={4} markerWidth={6} markerHeight={6} orient="auto">
          <path className="arrow" d="M0 0L8 4L0 8z" />
        </marker>
        {frames.map((frame) => (
          <g key={`${frame.x} ${frame.y}`} className="frame">
            <rect {...outline(frame)} />
            <text className="note" x={frame.x} y={frame.y - frame.height / 2 - 9}>
              {frame.label}
            </text>
          </g>
        ))}
        {[...links.entries()].map(([position, link]) => (
          <path
            key={position}
            className={link.dashed ? "link dashed" : "link"}
            d={pathThrough(link.points)}
            markerEnd={link.arrow ? `url(#${arrow})` : undefined}
          />
        ))}
        {[...links.entries()].map(
          ([position, { label: name }]) =>
            name && (
              <text key={position} className="note haloed" x={name.x} y={name.y}>
                {name.text}
              </text>
            ),
        )}
        {boxes.map((box) => (
          <g key={`${box.x} ${box.y}`} className={box.strong ? "box strong" : "box"}>
            <rect {...outline(box)} />
            <text x={box.x} y={box.y - (box.note ? 7 : 0)}>
              {box.label}
            </text>
            <text className="note" x={box.x} y={box.y + 9}>
              {box.note}
            </text>
          </g>
        ))}
      </svg>
    </Scroll>
  );
}
