import type { RooflinePlace } from "../../api/types";
import type { Plot } from "../../charts/plot";
import { scaleOf } from "../../charts/scale";
import { formatNumber } from "../../text/quantities";

/** One kernel under its device's roofs. One that does no arithmetic, or stays in the caches, has no place there. */
export function placeOnRoofline(id: number, place: RooflinePlace): Plot | undefined {
  const { operations, dramBytes, throughput, peakThroughput, peakBandwidth } = place;
  if (!(operations > 0 && dramBytes > 0)) return undefined;
  const intensity = operations / dramBytes;
  const ridge = peakThroughput / peakBandwidth;
  const low = 4 ** (Math.floor(Math.log2(Math.min(intensity, ridge)) / 2) - 1);
  const high = 4 ** (Math.ceil(Math.log2(Math.max(intensity, ridge)) / 2) + 1);
  const tick = (at: number) => ({ at, label: formatNumber(at) });
  const roof = [low, ridge, high].map((x) => ({ id, x, y: Math.min(peakThroughput, x * peakBandwidth) }));
  return {
    type: "plot",
    x: {
      title: "Operations for a byte of DRAM",
      ticks: [low, ridge, intensity, high].sort((a, b) => a - b).map(tick),
      round: Array.from({ length: Math.round(Math.log2(high / low) / 2) + 1 }, (_, step) => tick(low * 4 ** step)),
      numeric: true,
      log: true,
    },
    y: scaleOf("Throughput", "Gop/s", true),
    lines: [
      { name: "This kernel", marks: [{ id, x: intensity, y: throughput }] },
      { name: "Peak", marks: roof, colour: 0, guide: true },
    ],
  };
}
