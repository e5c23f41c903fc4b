import { expect, test } from "vitest";
import { merged, withoutPatch } from "../schema/json";
import { serverSketch } from "./drawings/server";
import { freeName } from "./values";

const places = [0, 1, 2, 3].map((i) => `socket0/root${i}`);
const server = { gpus: places, ports: places, pcie: { generation: 4, lanes: 16 }, host: {} };
const labels = (sketch) => [
  ...sketch.drawing.boxes.map(({ label }) => label),
  ...sketch.drawing.links.map(({ label }) => label?.text),
];

test("an offered name is one that no machine has", () => {
  expect(freeName("hgx-h100@2", [])).toBe("my-hgx-h100");
  expect(freeName("hgx-h100", [{ name: "my-hgx-h100" }, { name: "my-hgx-h100-2" }])).toBe("my-hgx-h100-3");
});

test("a second topology takes the place of the first, and typed values stay", () => {
  const first = { server: { devices: { gpu3: { nvlinks: 6 } }, gpus: ["a"] }, network: { ports: 4 } };
  const edited = merged({ network: { link: { latency: "1 us" } } }, first);
  expect(merged(withoutPatch(edited, first), { server: { gpus: ["b"] } })).toEqual({
    network: { link: { latency: "1 us" } },
    server: { gpus: ["b"] },
  });
});

test("a node is drawn with the ports and the NVLinks that it has", () => {
  const drawn = labels(serverSketch({ ...server, nvlink: { switchLinks: 12 }, devices: { gpu1: { nvlinks: 6 } } }, 2));
  expect(drawn.filter((label) => label?.startsWith("port"))).toEqual(["port0", "port2"]);
  expect(drawn.filter((label) => label?.endsWith("links"))).toEqual(["6 links"]);
});

test("a bridge has its count of links, and a full mesh is one bar", () => {
  expect(labels(serverSketch({ ...server, nvlink: { bridges: [{ gpus: [0, 1], links: 4 }] } }, 1))).toContain(
    "4 links",
  );
  const bridges = [0, 1, 2].flatMap((a) => [1, 2, 3].filter((b) => b > a).map((b) => ({ gpus: [a, b], links: 6 })));
  expect(labels(serverSketch({ ...server, nvlink: { bridges } }, 1))).toContain("A full mesh, 6 links a pair");
});
