import { isObject, type JsonObject, member } from "../schema/json";

const inputsOf = (spec: unknown): unknown[] => [member(spec, "inputs") ?? []].flat();

const takesPicture = (input: unknown) =>
  member(input, "keypoints") === undefined &&
  member(input, "gridPoints") === undefined &&
  member(input, "pattern") !== "uniform";

/** The uploaded picture that a graph reads, if there is one. */
export function pictureOf(spec: unknown): string | undefined {
  return inputsOf(spec)
    .map((input) => member(input, "file"))
    .find((file) => typeof file === "string");
}

/** The graph with a picture as its first image. That keeps its format and size, to which the server brings the picture. */
export function withPicture(spec: unknown, file: string): JsonObject {
  const inputs = inputsOf(spec);
  const found = inputs.findIndex(takesPicture);
  const index = found >= 0 ? found : inputs.findIndex((input) => member(input, "pattern") === "uniform");
  const chosen = inputs[index];
  const { pattern, seed, value, ...kept } = isObject(chosen) ? chosen : ({} as JsonObject);
  const picture = { name: "frame", ...kept, file };
  return {
    ...(isObject(spec) && spec),
    inputs: index < 0 ? [picture, ...inputs] : inputs.map((input, i) => (i === index ? picture : input)),
  };
}
