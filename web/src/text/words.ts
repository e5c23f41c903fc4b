const initialisms = /\b(cpu|ddr|dma|gpu|mpi|nccl|nic|dram|fp\d+|acs|iommu|rdma|tcp)(s?)\b/g;

/** `ranksPerGpu` as "ranks per GPU". */
function words(name: string): string {
  return name
    .replace(/([a-z\d])([A-Z])/g, (_, before: string, next: string) => `${before} ${next.toLowerCase()}`)
    .replace(initialisms, (_, letters: string, plural: string) => letters.toUpperCase() + plural)
    .replace(/\bnoc\b/g, "NoC");
}

export function humanise(name: string): string {
  return sentence(words(name));
}

export function sentence(text: string): string {
  return text.replace(/^./, (first) => first.toUpperCase());
}

/** A title as it reads inside a sentence. */
export function midSentence(title: string): string {
  return title.replace(/^[A-Z](?![A-Z\d])/, (first) => first.toLowerCase());
}

/** A swept path in words: `overrides.network.link.bandwidth` as "Link bandwidth". */
export function pathTitle(path: string): string {
  const [root = "", ...rest] = path.split(".");
  const index = rest.findIndex((name) => /^\d+$/.test(name));
  if (index > 0 && index < rest.length - 1) {
    const [list = "", position] = rest.slice(index - 1);
    return humanise(`${rest.slice(index + 1).join(" ")} of ${list.replace(/s$/, "")} ${position}`);
  }
  const names = index < 0 ? rest.slice(-2) : rest;
  if (names[0] === "prices") return humanise(`${names[1] ?? ""} price`.trim());
  return humanise(names.join(" ") || root);
}

export function count(n: number, noun: string): string {
  return `${n.toLocaleString("en-GB")} ${noun}${n === 1 ? "" : "s"}`;
}

export function fileStem(title: string): string {
  return (
    title
      .toLowerCase()
      .match(/[\p{L}\p{N}]+/gu)
      ?.join("-")
      .slice(0, 80) ?? "dryrack"
  );
}

const dateTime = new Intl.DateTimeFormat("en-GB", { dateStyle: "medium", timeStyle: "short" });

export function formatInstant(instant: string): string {
  return dateTime.format(new Date(instant));
}

/** For an axis: without the year, and with seconds only where minutes would not tell the instants apart. */
export function formatMoments(instants: string[]): string[] {
  const format = (second?: "numeric") =>
    instants.map((instant) =>
      new Date(instant).toLocaleString("en-GB", {
        day: "numeric",
        month: "short",
        hour: "numeric",
        minute: "numeric",
        second,
      }),
    );
  const brief = format();
  return new Set(brief).size === brief.length ? brief : format("numeric");
}

/** Puts "gpu2" before "gpu10". */
export const byName = new Intl.Collator("en", { numeric: true }).compare;
