import { arc, type Box, type Link } from "../../diagram/drawing";
import { byName } from "../../text/words";
import type { Sketch } from "./network";

export interface Server {
  gpus: string[];
  ports: string[];
  pcie: { generation: number; lanes: number };
  nvlink?: { switchLinks?: number; bridges?: { gpus: number[] }[] } | null;
  host?: unknown;
}

const [column, level] = [58, 58];

/** A node's PCIe tree, with its GPUs and network ports as the leaves, and NVLink below them. */
export function serverSketch({ gpus, ports, pcie, nvlink, host }: Server): Sketch {
  const paths = [...gpus.map((place, i) => `${place}/gpu${i}`), ...ports.map((place, i) => `${place}/port${i}`)]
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
  links.push(
    ...(nvlink?.bridges ?? []).map(({ gpus: ends }) => arc(gpu(Math.max(...ends)), gpu(Math.min(...ends)), 90)),
  );
  if (nvlink?.switchLinks) {
    const fabric = {
      x: width / 2,
      y: 18 + level * depth,
      width: width - 8,
      height: 28,
      label: `NVSwitches, ${nvlink.switchLinks} links a GPU`,
    };
    boxes.set("NVSwitches", fabric);
    links.push(...gpus.map((_, i) => ({ points: [gpu(i), { x: gpu(i).x, y: fabric.y }], dashed: true })));
  }
  const linked = links.some(({ dashed }) => dashed);
  return {
    title: "A node",
    drawing: { width, height: 36 + level * (linked ? depth : depth - 1), boxes: [...boxes.values()], links },
    about: `PCIe generation ${pcie.generation}, with ${pcie.lanes} lanes a link.${linked ? " Dashed links are NVLink." : ""}`,
  };
}
