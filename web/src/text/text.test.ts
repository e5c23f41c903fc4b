import { execFileSync } from "node:child_process";
import { expect, test } from "vitest";
import { curlCommand } from "./curl";
import { parseLabels } from "./labels";
import { formatBand, formatMetric, formatSize, formatTime, magnitude } from "./quantities";
import { fileStem, pathTitle } from "./words";

test("sizes read in binary units, and times in the largest unit they fill", () => {
  expect([0, 1000, 1024, 1536, 2 ** 24].map(formatSize)).toEqual(["0 B", "1,000 B", "1 KiB", "1.5 KiB", "16 MiB"]);
  expect([0, 0.5, 189.24, 16600, 2e6].map(formatTime)).toEqual(["0 µs", "500 ns", "189.2 µs", "16.6 ms", "2 s"]);
  expect(formatTime(999.9999999999999)).toBe("1 ms");
  expect(formatMetric(12.5, "GB/s")).toBe("12.5 GB/s");
});

test("a band has its unit once, unless its ends differ in that", () => {
  expect(formatBand([8.867, 14.52], "us")).toBe("8.87 to 14.5 µs");
  expect(formatBand([886.7, 1452], "us")).toBe("887 µs to 1.45 ms");
});

test("quantities in different units fall on one axis", () => {
  expect(magnitude("100 Gb/s")).toBe(12.5e9);
  expect(magnitude("12.5 GB/s")).toBe(12.5e9);
  expect(["100Gbps", "100 Gbit/s", "100000 Mbps"].map(magnitude)).toEqual([12.5e9, 12.5e9, 12.5e9]);
  expect(magnitude("1 MiB")).toBe(1048576);
  expect(magnitude("0.5 us")).toBe(5e-7);
  expect(magnitude("745 MHz")).toBe(745e6);
  expect(magnitude("ring")).toBeUndefined();
});

test("paths and titles become words and file names", () => {
  expect(pathTitle("machine")).toBe("Machine");
  expect(pathTitle("spec.steps.0.bytes")).toBe("Bytes of step 0");
  expect(pathTitle("spec.ranksPerNode")).toBe("Ranks per node");
  expect(pathTitle("overrides.network.link.bandwidth")).toBe("Link bandwidth");
  expect(pathTitle("overrides.mpi.sendOverhead")).toBe("MPI send overhead");
  expect(pathTitle("overrides.prices.switchPort")).toBe("Switch port price");
  expect(fileStem("../Ring at 4:1")).toBe("ring-at-4-1");
});

test("a shell hands curl the request unchanged", () => {
  const json = JSON.stringify({ name: 'it\'s $HOME and `pwd` \\ "too"' }, null, 2);
  const printsLastArgument = 'curl() { shift 4; printf %s "$1"; }';
  const script = `${printsLastArgument}\n${curlCommand("http://127.0.0.1/", json)}`;
  expect(execFileSync("sh", ["-c", script], { encoding: "utf8" })).toBe(json);
});

test("labels are read as people type them", () => {
  expect(parseLabels("nightly")).toEqual(["tag:nightly"]);
  expect(parseLabels(" suite: x ")).toEqual(["suite:x"]);
  expect(parseLabels("a:1, b=2")).toEqual(["a:1", "b:2"]);
  expect(parseLabels("site:Aachen, hall 2")).toEqual(["site:Aachen, hall 2"]);
});
