import { isObject, type JsonObject, member } from "./json";

/** A request's sweep as a list of axes, in whichever form it was written. */
export function sweepOf(request: object): JsonObject[] {
  return [member(request, "sweep")].flat().filter(isObject);
}
