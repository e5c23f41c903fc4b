import type { DetailsByKind, Pipeline } from "../../api/types";
import { Diagram } from "../../diagram/Diagram";
import { formatSize, formatTime } from "../../text/quantities";
import { Card, Scroll } from "../../ui/Page";
import type { KindViewProps } from "../PointViews";
import { Keypoints } from "./Keypoints";
import { type Graph, layOut } from "./layOut";

type Plan = DetailsByKind["openvx"];

const places: Record<string, string> = { ddr: "in DDR", clusters: "on the chip" };

/** A pyramid's level is named after it, as in pyr.2. */
const pyramidOf = (name: string) => name.replace(/\.\d+$/, "");

/** A pyramid has a pass for each level, which are told as one. */
function kernelsOf({ kernels, nodes }: Plan["groups"][number]): string {
  return [...new Set(nodes)]
    .map((node) => {
      const passes = nodes.filter((each) => each === node).length;
      return `${kernels[nodes.indexOf(node)]}${passes > 1 ? ` (${passes} passes)` : ""}`;
    })
    .join(", ");
}

function graphOf({ inputs: sources, nodes, outputs }: Pipeline, { groups, images }: Plan): Graph {
  const producers = new Map(nodes.flatMap((node, i) => node.outputs.map((name) => [name, `node ${i}`] as const)));
  const inputNames = sources.map(({ name }) => name);
  const producerOf = (name: string) =>
    inputNames.includes(name) ? undefined : (producers.get(name) ?? producers.get(pyramidOf(name)));
  const ends = [...new Set([...inputNames, ...outputs])];
  const imageOf = (name: string) =>
    images.find((image) => image.name === name) ?? images.find((image) => image.name === `${name}.0`);
  // Within a group an image passes through tile buffers, wherever else it is kept.
  const passing = (name: string, reader: number) =>
    groups.some((group) => group.nodes.includes(reader) && group.gets.includes(imageOf(name)?.name ?? name))
      ? `${name} ${places[imageOf(name)?.place ?? ""] ?? ""}`
      : name;
  return {
    frames: groups.map(({ timeUs }, i) => ({ id: `group ${i}`, label: `Group ${i + 1} · ${formatTime(timeUs)}` })),
    boxes: [
      ...ends.map((name) => {
        const image = imageOf(name);
        return { id: `image ${name}`, label: name, note: image && `${image.format} ${image.width}×${image.height}` };
      }),
      ...nodes.map((node, i) => {
        const kernel = String(node.params?.name ?? node.kernel);
        const within = [...groups.keys()].filter((group) => groups[group]?.nodes.includes(i));
        const note = within.length > 1 ? `ends in group ${(within.at(-1) ?? 0) + 1}` : undefined;
        if (within.length === 0) return { id: `node ${i}`, label: kernel, note: "not needed" };
        return { id: `node ${i}`, label: kernel, note, strong: true, frame: `group ${within[0]}` };
      }),
    ],
    links: [
      ...nodes.flatMap(({ inputs }, i) =>
        inputs.map((name) => {
          const from = producerOf(name);
          const source = inputNames.includes(name) ? name : pyramidOf(name);
          return { from: from ?? `image ${source}`, to: `node ${i}`, label: from && passing(name, i) };
        }),
      ),
      ...outputs.flatMap((name) => {
        const from = producerOf(name);
        return from ? [{ from, to: `image ${name}` }] : [];
      }),
    ],
  };
}

/** A vision graph, with a frame round the kernels that were fused. */
export default function GraphView({ details: plan, ...props }: KindViewProps<"openvx">) {
  const { point } = props;
  const { index, spec } = point;
  const drawing = layOut(graphOf(spec as unknown as Pipeline, plan));
  return (
    <>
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
                  <td className="words">{kernelsOf(group)}</td>
                  <td>
                    {group.tiles} of{" "}
                    {group.items
                      ? `${Number(group.tile.width) * Number(group.tile.height)} items`
                      : `${group.tile.width} × ${group.tile.height}`}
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
      <Keypoints {...props} frame={plan.images[0]} />
    </>
  );
}
