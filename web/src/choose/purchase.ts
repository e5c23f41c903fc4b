import type { Prices } from "../api/types";
import { isObject, type JsonObject, member, type Path } from "../schema/json";
import { sweepOf } from "../schema/request";

export const parts = ["node", "port", "switchPort", "cable"] as const satisfies (keyof Prices)[];

/** A machine that is for sale. A price that was left out is 0, but a node's is needed. */
export interface Offer {
  machine: string;
  prices: Partial<Record<keyof Prices, unknown>>;
}

export const goals = {
  cheapest: { title: "The cheapest that is quick enough", minimize: "price", limited: "time" },
  quickest: { title: "The quickest within a budget", minimize: "time", limited: "price" },
};

function withValue(target: unknown, [name, ...rest]: Path, value: unknown): unknown {
  if (name === undefined) return value;
  if (Array.isArray(target)) return target.with(Number(name), withValue(target[Number(name)], rest, value));
  return { ...(isObject(target) && target), [name]: withValue(member(target, name), rest, value) };
}

/** One workload out of a request that may sweep several: that of its last point. */
export function specOf(request: object): unknown {
  return sweepOf(request)
    .flatMap((axis) => Object.entries(axis))
    .filter(([path]) => path.startsWith("spec."))
    .reduce(
      (spec, [path, values]) =>
        withValue(spec, path.split(".").slice(1), Array.isArray(values) ? values.at(-1) : member(values, "to")),
      member(request, "spec"),
    );
}

/** A point for each offer, and the goal that chooses among them. */
export function purchaseRequest(
  workload: JsonObject,
  offers: Offer[],
  goal: keyof typeof goals,
  limit: unknown,
): JsonObject {
  const { title, minimize, limited } = goals[goal];
  const priced = parts.filter((part) => offers.some(({ prices }) => prices[part] !== undefined));
  const prices = priced.map((part) => [`overrides.prices.${part}`, offers.map((offer) => offer.prices[part] ?? 0)]);
  return {
    name: title,
    ...workload,
    sweep: [{ machine: offers.map(({ machine }) => machine), ...Object.fromEntries(prices) }],
    goal: { minimize, against: limited },
    require: limit === undefined ? undefined : { [limited]: { max: limit } },
  };
}
