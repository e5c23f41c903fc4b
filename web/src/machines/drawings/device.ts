import { type Box, join } from "../../diagram/drawing";
import { formatValue } from "../../text/quantities";
import { humanise } from "../../text/words";
import type { Sketch } from "./network";

export interface Device {
  computeUnits: number;
  clock: string;
  waveWidth: number;
  issue: { schedulers: number };
  pipelines: Record<string, { lanes: number } | null>;
  localMemory?: { size: unknown; latency: number };
  caches?: { name: string; size: unknown; latency: number }[];
  memory: { bandwidth: string; latency: number };
}

const [unitWidth, storeWidth] = [92, 184];

/** One compute unit's pipelines, and the way from them to memory. */
export function deviceSketch(device: Device): Sketch {
  const { computeUnits, clock, waveWidth, issue, localMemory, caches = [], memory } = device;
  const pipelines = Object.entries(device.pipelines).flatMap(([name, pipeline]) =>
    pipeline ? [{ name, ...pipeline }] : [],
  );
  const levels = [...caches, { name: "DRAM", size: memory.bandwidth, latency: memory.latency }];
  const width = Math.max(unitWidth * pipelines.length, storeWidth * levels.length) + 24;
  const box = (x: number, y: number, label: string, note: string): Box => ({
    x,
    y,
    label,
    note,
    width: storeWidth - 20,
    height: 42,
  });
  const store = (x: number, y: number, { name, size, latency }: (typeof levels)[number]) =>
    box(x, y, name, `${formatValue(size, "size")}, ${latency} cycles`);

  const schedulers = box(width / 2, 54, `Schedulers: ${issue.schedulers}`, `waves of ${waveWidth}`);
  const units = pipelines.map(({ name, lanes }, i) => ({
    ...box(12 + ((i + 0.5) * (width - 24)) / pipelines.length, 134, humanise(name), `${lanes} lanes`),
    width: unitWidth - 8,
    strong: true,
  }));
  const loads = units[pipelines.findIndex(({ name }) => name === "loadStore")] ?? schedulers;
  // A processor keeps local memory in its caches.
  const locals = localMemory
    ? [store(width - 12 - 1.5 * storeWidth, 204, { name: "Local memory", ...localMemory })]
    : [];
  const stores = levels.map((level, i) => store(width - 12 - (i + 0.5) * storeWidth, 274, level));
  return {
    title: "The device",
    about: `At ${clock}.`,
    drawing: {
      width,
      height: 298,
      frames: [{ x: width / 2, y: 129, width: width - 4, height: 214, label: `One of ${computeUnits} compute units` }],
      boxes: [schedulers, ...units, ...locals, ...stores],
      links: [
        ...units.map((unit) => join(schedulers, { x: unit.x, y: unit.y - 21 })),
        ...locals.map((local) => join({ x: loads.x, y: loads.y + 21 }, local)),
        ...stores.map((level, i) => join(stores[i - 1] ?? loads, level)),
      ],
    },
  };
}
