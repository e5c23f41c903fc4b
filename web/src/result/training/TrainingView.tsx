import type { LayoutChoice, TrainingDetails } from "../../api/types";
import { formatNumber, formatShare, formatSize, formatTime } from "../../text/quantities";
import { count } from "../../text/words";
import { Fact, Facts } from "../../ui/Facts";
import { Card, Scroll } from "../../ui/Page";
import { Shares } from "../../ui/Shares";
import type { KindViewProps } from "../PointViews";

const degreeTitles = {
  tensor: "Tensor",
  context: "Context",
  pipeline: "Pipeline",
  virtualStages: "Virtual stages",
  data: "Data",
  expert: "Expert",
  microBatch: "Micro-batch",
  recompute: "Recompute",
} satisfies Partial<Record<keyof LayoutChoice, string>>;

const degrees = Object.keys(degreeTitles) as (keyof typeof degreeTitles)[];

/** A training step's layout, and what its time and its memory go to. */
export function TrainingView({ point: { index }, details }: KindViewProps<"training">) {
  const { layout, kernels, memory, memoryCapacity, collectives, search } = details;
  const { stage: fullestStage, ...held } = memory;
  const needed = sum(held);
  const onStage = (stage: number) => (layout.pipeline > 1 ? `, on stage ${stage}` : "");

  return (
    <>
      <div className="halves">
        <Card
          title={`Layout of point ${index}`}
          lead={`${formatNumber(details.parameters / 1e9)} billion weights on ${count(details.nodes, "node")}, at ${formatNumber(details.throughputPerGpu / 1e3)} Top/s a GPU.`}
        >
          <div className="figures">
            <Facts>
              {degrees.map((degree) => (
                <Fact key={degree} name={degreeTitles[degree]}>
                  {layout[degree]}
                </Fact>
              ))}
            </Facts>
          </div>
          <Shares title={`Computing${onStage(details.stage)}`} shares={shares(kernels, sum(kernels), formatTime)} />
        </Card>
        <Card title="Memory" lead={`The fullest GPU holds ${formatSize(needed)}${verdict(needed, memoryCapacity)}.`}>
          <Shares
            title={`What it holds${onStage(fullestStage)}`}
            shares={shares(held, Math.max(needed, memoryCapacity ?? 0), formatSize)}
          />
        </Card>
      </div>
      {search && <Search search={search} />}
      {collectives.length > 0 && <Collectives collectives={collectives} />}
    </>
  );
}

function verdict(needed: number, capacity: number | null | undefined): string {
  if (!capacity) return "";
  return needed > capacity ? `, which does not fit in its ${formatSize(capacity)}` : ` of its ${formatSize(capacity)}`;
}

function sum(parts: Record<string, number>): number {
  return Object.values(parts).reduce((total, part) => total + part, 0);
}

function shares(parts: Record<string, number>, whole: number, format: (amount: number) => string) {
  return Object.entries(parts)
    .filter(([, part]) => part > 0)
    .map(([name, part]) => ({ name, share: part / whole, amount: format(part) }));
}

function Search({ search }: { search: NonNullable<TrainingDetails["search"]> }) {
  const best = search.quickest[0]?.microseconds ?? 0;
  return (
    <Card
      title="The quickest layouts"
      lead={`Of ${count(search.layouts, "layout")}, ${formatNumber(search.fitting)} fit in memory. Bounds ruled out all but ${formatNumber(search.simulated)}, which were simulated.`}
    >
      <Scroll label="Table of layouts">
        <table className="compact">
          <thead>
            <tr>
              {[...Object.values(degreeTitles), "Memory", "Step", "Slower by"].map((title) => (
                <th key={title} className="number">
                  {title}
                </th>
              ))}
            </tr>
          </thead>
          <tbody>
            {search.quickest.map(({ layout, memoryBytes, microseconds }) => (
              <tr key={JSON.stringify(layout)}>
                {degrees.map((degree) => (
                  <td key={degree} className="number">
                    {layout[degree]}
                  </td>
                ))}
                <td className="number">{formatSize(memoryBytes)}</td>
                <td className="number">{formatTime(microseconds)}</td>
                <td className="number">{formatShare(microseconds / best - 1)}</td>
              </tr>
            ))}
          </tbody>
        </table>
      </Scroll>
    </Card>
  );
}

function Collectives({ collectives }: Pick<TrainingDetails, "collectives">) {
  return (
    <Card title="Collectives" lead="What a stage's calls take with no other traffic. Computing hides some of it.">
      <Scroll label="Table of collectives">
        <table className="compact">
          <thead>
            <tr>
              <th>Parallelism</th>
              <th>Operation</th>
              {["GPUs", "Size", "Calls", "Time"].map((title) => (
                <th key={title} className="number">
                  {title}
                </th>
              ))}
              <th>Held by</th>
            </tr>
          </thead>
          <tbody>
            {collectives.map(({ parallelism, operation, gpus, bytes, calls, microseconds, limit }) => (
              <tr key={`${parallelism} ${operation}`}>
                <td>{parallelism}</td>
                <td>{operation}</td>
                <td className="number">{formatNumber(gpus)}</td>
                <td className="number">{formatSize(bytes)}</td>
                <td className="number">{formatNumber(calls)}</td>
                <td className="number">{formatTime(microseconds)}</td>
                <td className="value">{limit}</td>
              </tr>
            ))}
          </tbody>
        </table>
      </Scroll>
    </Card>
  );
}
