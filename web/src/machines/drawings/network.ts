import { arc, type Box, type Drawing, join, type Place } from "../../diagram/drawing";

export type Topology =
  | { type: "switch" }
  | { type: "fat-tree"; nodesPerLeaf: number; spines: number }
  | { type: "torus"; dimensions: number[] }
  | { type: "dragonfly"; nodesPerRouter: number; routersPerGroup: number; globalLinks?: number };

/** A drawing, and the words that say what it leaves out. */
export interface Sketch {
  title: string;
  drawing: Drawing;
  about: string;
}

const width = 640;
const upTo = (count: number) => [...Array(count).keys()];

/** Boxes spread evenly over the width. */
function row(labels: string[], y: number, style: Partial<Box> = {}): Box[] {
  return labels.map((label, i) => ({
    x: ((i + 0.5) * width) / labels.length,
    y,
    width: 76,
    height: 30,
    label,
    ...style,
  }));
}

/** The first few of many and the last, with a gap between. */
function some(count: number, shown: number, first = 0): string[] {
  if (count <= shown) return upTo(count).map((i) => `${first + i}`);
  return [...upTo(shown - 2).map((i) => `${first + i}`), "…", `${first + count - 1}`];
}

/** `unit` is what the network joins, and `count` how many of them there are where that is fixed. */
export function networkSketch(topology: Topology, unit: string, count?: number): Omit<Sketch, "title"> | undefined {
  switch (topology.type) {
    case "switch":
      return star(unit, count);
    case "fat-tree":
      return fatTree(topology.nodesPerLeaf, topology.spines, unit);
    case "torus":
      return torus(topology.dimensions, unit);
    case "dragonfly":
      return dragonfly(topology.nodesPerRouter, topology.routersPerGroup, topology.globalLinks ?? 1, unit);
    default:
      return undefined;
  }
}

function star(unit: string, count?: number) {
  const hub = row(["switch"], 20);
  const ends = row(
    (count ? some(count, 6) : [...some(5, 5), "…"]).map((n) => (n === "…" ? n : `${unit} ${n}`)),
    130,
    { strong: true },
  );
  const links = hub.flatMap((from) => ends.map((to) => join(from, to)));
  return {
    drawing: { width, height: 150, boxes: [...hub, ...ends], links },
    about: `Every ${unit} has a link to one switch.`,
  };
}

function fatTree(nodesPerLeaf: number, spineCount: number, unit: string) {
  const spines = row(
    some(spineCount, 6).map((n) => (n === "…" ? n : `spine ${n}`)),
    20,
  );
  const leaves = row(["leaf 0", "leaf 1", "leaf 2", "…"], 130);
  const ends = leaves.slice(0, -1).map((leaf, i) => ({
    leaf,
    boxes: some(nodesPerLeaf, 4, i * nodesPerLeaf).map((label, j, all) => ({
      x: leaf.x + 37 * (j - (all.length - 1) / 2),
      y: 205,
      width: 33,
      height: 26,
      label,
      strong: true,
    })),
  }));
  const links = [
    ...spines.flatMap((spine) => leaves.map((leaf) => join(spine, leaf))),
    ...ends.flatMap(({ leaf, boxes }) => boxes.map((end) => join(leaf, end))),
  ];
  const ratio = Number((nodesPerLeaf / spineCount).toPrecision(3));
  return {
    drawing: { width, height: 222, boxes: [...spines, ...leaves, ...ends.flatMap(({ boxes }) => boxes)], links },
    about: `A fat tree with ${nodesPerLeaf} ${unit}s on each leaf and ${spineCount} spines, so an oversubscription of ${ratio}:1.`,
  };
}

function torus(dimensions: number[], unit: string) {
  const [across = 1, down = 1] = dimensions;
  const [columns, rows] = [Math.min(across, 8), Math.min(down, 6)];
  const at = (column: number, line: number): Box => ({
    x: 30 + 68 * column,
    y: 30 + 56 * line,
    width: 34,
    height: 26,
    label: `${column + across * line}`,
    strong: true,
  });
  // A ring that is cut short is left open.
  const ring = (boxes: Box[], whole: boolean, bow: number) => [
    ...boxes.slice(1).map((box, i) => join(boxes[i] ?? box, box)),
    ...(whole && boxes.length > 2 ? boxes.slice(-1).map((last) => arc(boxes[0] ?? last, last, bow)) : []),
  ];
  const lines = upTo(rows).map((line) => upTo(columns).map((column) => at(column, line)));
  const links = [
    ...lines.flatMap((boxes) => ring(boxes, columns === across, 52)),
    ...upTo(columns).flatMap((column) =>
      ring(
        upTo(rows).map((line) => at(column, line)),
        rows === down,
        60,
      ),
    ),
  ];
  const part =
    columns < across || rows < down
      ? "A corner of one plane is drawn. "
      : dimensions.length > 2
        ? "One plane is drawn. "
        : "";
  return {
    drawing: { width: 68 * columns + 4, height: 56 * rows, boxes: lines.flat(), links },
    about: `A torus of ${dimensions.join(" × ")} ${unit}s. ${part}Dashed links wrap round.`,
  };
}

function dragonfly(nodesPerRouter: number, routersPerGroup: number, globalLinks: number, unit: string) {
  const around = ({ x, y }: Place, radius: number, share: number) => ({
    x: x + radius * Math.sin(2 * Math.PI * share),
    y: y - radius * Math.cos(2 * Math.PI * share),
  });
  const pairs = <T>(items: T[]) =>
    items.flatMap((first, i) => items.slice(i + 1).map((second) => [first, second] as const));
  const centres = upTo(3).map((group) => around({ x: 230, y: 235 }, 140, group / 3));
  const groups = centres.map((centre) =>
    some(routersPerGroup, 6).map((label, i, all) => ({
      ...around(centre, 50, i / all.length),
      width: 30,
      height: 22,
      label,
    })),
  );
  const nearest = (group: Box[], { x, y }: Place) =>
    group.reduce((a, b) => (Math.hypot(a.x - x, a.y - y) <= Math.hypot(b.x - x, b.y - y) ? a : b));
  const between = pairs(groups.map((routers, i) => ({ routers, centre: centres[i] as Place }))).map(([a, b]) => ({
    ...join(nearest(a.routers, b.centre), nearest(b.routers, a.centre)),
    dashed: true,
  }));
  return {
    drawing: {
      width: 460,
      height: 380,
      boxes: groups.flat(),
      links: [...groups.flatMap((routers) => pairs(routers).map(([a, b]) => join(a, b))), ...between],
      frames: centres.map((centre, i) => ({ ...centre, width: 140, height: 140, label: `group ${i}` })),
    },
    about: `A dragonfly with ${routersPerGroup} routers in a group and ${nodesPerRouter} ${unit}s on each router. Each pair of groups has ${globalLinks} of the dashed links. Three groups are drawn.`,
  };
}
