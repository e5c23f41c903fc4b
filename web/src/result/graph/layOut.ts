import dagre from "@dagrejs/dagre";
import type { Box, Drawing } from "../../diagram/drawing";

/** A drawing before it is placed. */
export interface Graph {
  boxes: { id: string; label: string; note?: string; strong?: boolean; frame?: string }[];
  links: { from: string; to: string; label?: string }[];
  frames?: { id: string; label: string }[];
}

const textWidth = (text = "") => 6.4 * text.length;

/** In layers, from left to right. */
export function layOut({ boxes, links, frames = [] }: Graph): Drawing {
  const graph = new dagre.graphlib.Graph({ compound: true, multigraph: true });
  graph.setGraph({ rankdir: "LR", nodesep: 28, edgesep: 24, ranksep: 20, marginx: 4, marginy: 20 });
  const filled = frames.filter(({ id }) => boxes.some(({ frame }) => frame === id));
  for (const { id, label } of filled) graph.setNode(id, { label });
  for (const { id, frame, ...box } of boxes) {
    const width = 20 + Math.max(1.1 * textWidth(box.label), 0.92 * textWidth(box.note));
    graph.setNode(id, { ...box, width, height: box.note ? 42 : 30 });
    if (frame) graph.setParent(id, frame);
  }
  links.forEach(({ from, to, label }, i) => {
    graph.setEdge(from, to, label ? { width: textWidth(label), height: 14, labelpos: "c" } : {}, String(i));
  });
  dagre.layout(graph);

  const placed = ({ id }: { id: string }) => graph.node(id) as Box;
  const { width = 0, height = 0 } = graph.graph();
  return {
    width,
    height,
    boxes: boxes.map(placed),
    frames: filled.map(placed),
    links: links.map(({ from, to, label }, i) => {
      const { points, x, y } = graph.edge({ v: from, w: to, name: String(i) });
      return { arrow: true, points, label: label ? { x, y, text: label } : undefined };
    }),
  };
}
