import { expect, test } from "vitest";
import { toCsv } from "../charts/csv";
import { roofOver } from "./roofline/roof";
import { dimensionsOf, othersOf } from "./sweep";
import { timelineOf } from "./timeline/trace";

test("a roof of 100 GB/s meets a peak of 800 Gop/s at 8 operations a byte", () => {
  expect(roofOver({ x: 0.5, y: 50 }, { x: 64, y: 800 })[1]).toEqual({ x: 8, y: 800 });
});

test("a path that only follows the pair needs no menu, so every cell of a matrix is drawn", () => {
  const points = [
    { params: { from: "a", to: "a", path: "auto" } },
    { params: { from: "a", to: "b", path: "peer" } },
    { params: { from: "b", to: "a", path: "peer" } },
  ];
  const dimensions = dimensionsOf(points, [], () => undefined);
  expect(othersOf(points, dimensions, dimensions.slice(0, 2))).toEqual([]);
  expect(othersOf(points, dimensions, dimensions.slice(0, 1))).toHaveLength(2);
});

test("a trace's rows are in numerical order, and numbered steps are one activity", () => {
  const row = (tid, name) => ({ ph: "M", name: "thread_name", pid: 1, tid, args: { name } });
  const span = { ph: "X", name: "step 7", pid: 1, tid: 1, ts: 2, dur: 3 };
  expect(timelineOf([row(1, "rank 10"), span, row(2, "rank 9")]).timeline).toMatchObject({
    rows: ["rank 9", "rank 10"],
    spans: [{ row: 1, activity: "step", start: 2, end: 5 }],
  });
});

test("a name that looks like a formula stays text in a chart's CSV", async () => {
  const x = { title: "Bytes", ticks: [{ at: 1024, label: "1 KiB" }] };
  const lines = [{ name: "=1+1", origin: "imported", marks: [{ x: 1024, y: -2 }] }];
  const csv = await toCsv({ type: "plot", x, y: { heading: "Time (us)" }, lines }).text();
  expect(csv.split("\r\n")).toEqual(["Line,Source,Bytes,x,Time (us)", `"'=1+1",imported,1 KiB,1024,-2`]);
});
