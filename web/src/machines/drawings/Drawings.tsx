import type { Machine } from "../../api/types";
import { Diagram } from "../../diagram/Diagram";
import { member } from "../../schema/json";
import { formatValue } from "../../text/quantities";
import { Card } from "../../ui/Page";
import { type Device, deviceSketch } from "./device";
import { networkSketch, type Sketch, type Topology } from "./network";
import { type Server, serverSketch } from "./server";

function sketchesOf(machine: Machine): Sketch[] {
  const { network, noc, server, pipelines } = machine;
  const sketches: Sketch[] = [];
  const add = (title: string, sketch: ReturnType<typeof networkSketch>, more: string) =>
    sketch && sketches.push({ ...sketch, title, about: `${sketch.about} ${more}` });

  if (server) sketches.push(serverSketch(server as Server, Number(member(network, "ports") ?? 1)));
  if (pipelines) sketches.push(deviceSketch(machine as unknown as Device));
  if (network) {
    const link = member(network, "link");
    const ports = Number(member(network, "ports") ?? 1);
    const rails = ports > 1 ? ` There is one such network for each of a node's ${ports} ports.` : "";
    const links = `A link carries ${member(link, "bandwidth")} each way, and takes ${member(link, "latency")}.`;
    add("The network", networkSketch(member(network, "topology") as Topology, "node"), links + rails);
  }
  if (noc) {
    const cluster = `Each has ${machine.coresPerCluster} cores and ${formatValue(machine.localMemory, "size")}.`;
    const ddr = `DDR gives ${member(machine.ddr, "bandwidth")}, and a link carries ${member(noc, "linkBandwidth")}.`;
    add(
      "The clusters",
      networkSketch(member(noc, "topology") as Topology, "cluster", Number(machine.clusters)),
      `${cluster} ${ddr}`,
    );
  }
  return sketches;
}

/** A drawing of each part that the machine has. */
export default function Drawings({ machine }: { machine: Machine }) {
  return sketchesOf(machine).map(({ title, drawing, about }) => (
    <Card key={title} title={title}>
      <Diagram drawing={drawing} label={`Drawing: ${title}`} />
      <p className="hint">{about}</p>
    </Card>
  ));
}
