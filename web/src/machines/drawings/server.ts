import { arc, type Box, type Link } from "../../diagram/drawing";
import { byName, count } from "../../text/words";
import type { Sketch } from "./network";

interface Bridge {
  gpus: number[];
  links: number;
}

export interface Server {
  gpus: string[];
  ports: string[];
  pcie: { generation: number; lanes: number };
  nvlink?: { switchLinks?: number; bridges?: Bridge[] } | null;
  devices?: Record<string, { nvlinks?: number | null; lanes?: number | null; generation?: number | null }>;
  host?: unknown;
}

const [column, level] = [58, 58];

/** A node's PCIe tree, with its GPUs and network ports as the leaves, and NVLink below them. */
export function serverSketch({ gpus, ports, pcie, nvlink, host, devices = {} }: Server, portCount: number): Sketch {
  // The network's ports are spread evenly over the places, so some places may have no card.
  const cards = new Set(Array.from({ length: portCount }, (_, port) => Math.floor((port * ports.length) / portCount)));
  const paths = [...gpus.map((place, i) => `${place}/gpu${i}`), ...[...cards].map((i) => `${ports[i]}/port${i}`)]
    .sort(byName)
    // With no host, the top of the tree is only a name.
    .map((path) => path.split("/").slice(host ? 0 : 1));
  const depth = Math.max(...paths.map(({ length }) => length));
  const width = Math.max(column * paths.length, 160);
  const centre = (position: number) => ((position + 0.5) * width) / paths.length;

  const boxes = new Map<string, Box>();
  const links: Link[] = [];
  for (const path of paths) {
    path.forEach((name, i) => {
      if (boxes.has(name)) return;
      const under = [...paths.keys()].filter((position) => paths[position]?.[i] === name);
      const x = (centre(under[0] ?? 0) + centre(under.at(-1) ?? 0)) / 2;
      const y = 18 + level * (i === path.length - 1 ? depth - 1 : i);
      const box = {
        x,
        y,
        width: i === path.length - 1 ? 50 : 56 + 10 * Math.min(under.length - 1, 1),
        height: 28,
        label: name,
        strong: /^gpu\d/.test(name),
      };
      boxes.set(name, box);
      const parent = boxes.get(path[i - 1] ?? "");
      if (parent) links.push({ points: [parent, box] });
    });
  }

  const sockets = [...new Set(paths.map(([top = ""]) => boxes.get(top) as Box))];
  links.push(...sockets.slice(1).map((socket, i) => ({ points: [sockets[i] ?? socket, socket] })));
  const gpu = (i = 0) => boxes.get(`gpu${i}`) as Box;
  const bridges = nvlink?.bridges ?? [];
  const pairs = (gpus.length * (gpus.length - 1)) / 2;
  const isMesh =
    gpus.length > 2 && bridges.length === pairs && bridges.every((bridge) => bridge.links === bridges[0]?.links);
  const bar = (label: string, linksOf: (gpu: number) => number | undefined) => {
    const y = 18 + level * depth;
    boxes.set(label, { x: width / 2, y, width: width - 8, height: 28, label });
    for (const i of gpus.keys()) {
      const [{ x }, own] = [gpu(i), linksOf(i)];
      const note = own === undefined ? undefined : { x, y: y - level / 2, text: count(own, "link") };
      links.push({ points: own === 0 ? [gpu(i)] : [gpu(i), { x, y }], dashed: true, label: note });
    }
  };
  const switched = nvlink?.switchLinks;
  if (switched) {
    bar(`NVSwitches, ${switched} links a GPU`, (i) => {
      const own = devices[`gpu${i}`]?.nvlinks ?? switched;
      return own < switched ? own : undefined;
    });
  } else if (isMesh) {
    bar(`A full mesh, ${count(bridges[0]?.links ?? 0, "link")} a pair`, () => undefined);
  }
  // More arcs than GPUs would be a tangle, so they are told in words.
  const drawn = isMesh || bridges.length > gpus.length ? [] : bridges;
  for (const { gpus: ends, links: n } of drawn) {
    const link = arc(gpu(Math.max(...ends)), gpu(Math.min(...ends)), 90);
    links.push({ ...link, label: { x: link.points[1]?.x ?? 0, y: gpu(ends[0]).y + 45, text: count(n, "link") } });
  }
  const told =
    isMesh || drawn.length > 0 ? [] : bridges.map(({ gpus: ends, links: n }) => `gpu${ends.join(" and gpu")} by ${n}`);
  const narrow = Object.entries(devices).flatMap(([name, { lanes, generation }]) =>
    lanes || generation
      ? [`${name} has generation ${generation ?? pcie.generation} and ${lanes ?? pcie.lanes} lanes.`]
      : [],
  );
  const linked = links.some(({ dashed }) => dashed);
  return {
    title: "A node",
    drawing: { width, height: 36 + level * (linked ? depth : depth - 1), boxes: [...boxes.values()], links },
    about: [
      `PCIe generation ${pcie.generation}, with ${pcie.lanes} lanes a link.`,
      ...narrow,
      linked && "Dashed links are NVLink.",
      told.length > 0 && `NVLinks join ${told.join(", ")}.`,
    ]
      .filter(Boolean)
      .join(" "),
  };
}
