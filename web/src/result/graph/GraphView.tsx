import { Diagram } from "../../diagram/Diagram";
import { formatSize, formatTime } from "../../text/quantities";
import { Card, Scroll } from "../../ui/Page";
import type { PointViewProps } from "../PointViews";
import { type Graph, layOut } from "./layOut";

interface Node {
  kernel: string;
  inputs: string[];
  outputs: string[];
}

/** The parts of a point's details that docs/openvx.md describes. */
interface Plan {
  groups: {
    nodes: number[];
    kernels: string[];
    gets: string[];
    tile: { width: number; height: number };
    tiles: number;
    clusters: number;
    localBytes: number;
    timeUs: number;
    limit: string;
  }[];
  images: { name: string; format: string; width: number; height: number; role: string; place: string }[];
}

const places: Record<string, string> = { ddr: "in DDR", clusters: "on the chip" };

function graphOf(nodes: Node[], outputs: string[], { groups, images }: Plan): Graph {
  const producers = new Map(nodes.flatMap((node, i) => node.outputs.map((name) => [name, `node ${i}`] as const)));
  const ends = [...new Set([...images.filter(({ role }) => role === "input").map(({ name }) => name), ...outputs])];
  const imageOf = (name: string) => images.find((image) => image.name === name);
  // Within a group an image passes through tile buffers, wherever else it is kept.
  const passing = (name: string, reader: number) =>
    groups.some((group) => group.nodes.includes(reader) && group.gets.includes(name))
      ? `${name} ${places[imageOf(name)?.place ?? ""] ?? ""}`
      : name;
  return {
    frames: groups.map(({ timeUs }, i) => ({ id: `group ${i}`, label: `Group ${i + 1} · ${formatTime(timeUs)}` })),
    boxes: [
      ...ends.map((name) => {
        const image = imageOf(name);
        return { id: `image ${name}`, label: name, note: image && `${image.format} ${image.width}×${image.height}` };
      }),
      ...nodes.map(({ kernel }, i) => {
        const within = [...groups.keys()].filter((group) => groups[group]?.nodes.includes(i));
        const note = within.length > 1 ? `ends in group ${(within.at(-1) ?? 0) + 1}` : undefined;
        if (within.length === 0) return { id: `node ${i}`, label: kernel, note: "not needed" };
        return { id: `node ${i}`, label: kernel, note, strong: true, frame: `group ${within[0]}` };
      }),
    ],
    links: [
      ...nodes.flatMap(({ inputs }, i) =>
        inputs.map((name) => {
          const from = producers.get(name);
          return { from: from ?? `image ${name}`, to: `node ${i}`, label: from && passing(name, i) };
        }),
      ),
      ...outputs.flatMap((name) => {
        const from = producers.get(name);
        return from ? [{ from, to: `image ${name}` }] : [];
      }),
    ],
  };
}

/** A vision graph, with a frame round the kernels that were fused. */
export default function GraphView({ point: { index, spec, details } }: PointViewProps) {
  const plan = details as unknown as Plan;
  const drawing = layOut(graphOf(spec.nodes as Node[], spec.outputs as string[], plan));
  return (
    <Card title={`Graph and fused groups of point ${index}`}>
      <Diagram drawing={drawing} label="The graph. The table below lists its groups." />
      <Scroll label="Table of groups">
        <table>
          <thead>
            <tr>
              {["Group", "Kernels", "Tiles", "Clusters", "Local memory", "Time", "Limited by"].map((heading) => (
                <th key={heading}>{heading}</th>
              ))}
            </tr>
          </thead>
          <tbody>
            {[...plan.groups.entries()].map(([position, group]) => (
              <tr key={position}>
                <td>{position + 1}</td>
                <td className="words">{group.kernels.join(", ")}</td>
                <td>
                  {group.tiles} of {group.tile.width} × {group.tile.height}
                </td>
                <td>{group.clusters}</td>
                <td>{formatSize(group.localBytes)}</td>
                <td>{formatTime(group.timeUs)}</td>
                <td>{group.limit}</td>
              </tr>
            ))}
          </tbody>
        </table>
      </Scroll>
    </Card>
  );
}
