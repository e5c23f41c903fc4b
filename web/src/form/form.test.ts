import { expect, test } from "vitest";
import { toDraft, toRequest, withoutPath } from "./draft";
import { listNotation, scalarNotation } from "./notation";

const together = [
  { "spec.nodes": [32, 64], "spec.ranksPerNode": [8, 4] },
  { "spec.bytes": { from: 8, to: 64, step: 8 } },
];

test("a request comes back from the form as it went in", () => {
  const request = { kind: "any", spec: { a: 1 }, sweep: together, labels: { study: "a, b: c" }, require: { t: {} } };
  expect(toRequest(toDraft(request))).toEqual(request);
});

test("a sweep in map form has an axis for each path", () => {
  expect(toRequest(toDraft({ sweep: { a: [1], b: [2] } })).sweep).toEqual([{ a: [1] }, { b: [2] }]);
});

test("removing the first of two paths that move together leaves the other on its own axis", () => {
  const draft = toDraft({ sweep: [{ a: [1] }, { b: [2], c: [3] }] });
  expect(toRequest({ ...draft, sweep: withoutPath(draft.sweep, "b") }).sweep).toEqual([{ a: [1] }, { c: [3] }]);
});

test("typed text becomes a number only where the schema takes one", () => {
  expect(scalarNotation({ type: "integer" }).read(" 64 ")).toBe(64);
  expect(scalarNotation({ type: "integer" }).read("many")).toBe("many");
  expect(scalarNotation({ type: "string" }).read("64")).toBe("64");
  expect(scalarNotation({ type: "boolean" }).read("false")).toBe(false);
  expect(listNotation({ format: "size" }).read("8, 1 KiB,")).toEqual([8, "1 KiB"]);
});

test("a size is shown in larger units only when that loses nothing", () => {
  expect(listNotation({ format: "size" }).write([1024, 1000, 1048577])).toBe("1 KiB, 1000, 1048577");
});

test("commas between thousands do not split a sweep's values", () => {
  const { read } = listNotation({ type: "integer" });
  expect(read("512, 1,024, 2,048")).toEqual([512, 1024, 2048]);
  expect(read("1,024")).toEqual([1024]);
  expect(read("32,64,128,256")).toEqual([32, 64, 128, 256]);
  expect(read("1,2, 4")).toEqual([1, 2, 4]);
  expect(read("512,1,024")).toEqual([512, 1024]);
  expect(read("512,1,024,2,048")).toEqual([512, 1024, 2048]);
});

test("a list that could be read in two ways is not read, and both are offered", () => {
  const { read, readings } = listNotation({ format: "size" });
  expect(read("8,192")).toBe("8,192");
  expect(readings("8,192")).toEqual(["8192", "8, 192"]);
  expect(readings("8,192,16,384")).toEqual(["8192, 16384", "8, 192, 16, 384"]);
  expect(readings("268,435,456")).toEqual(["268435456", "268, 435, 456"]);
  expect(["8192", "8, 192", "4, 8,192", "1,2,4,"].flatMap(readings)).toEqual([]);
});
