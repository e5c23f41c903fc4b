import type { Comparison } from "../api/types";
import { humanise } from "../text/words";
import { Choice } from "../ui/Choice";
import { useView } from "../ui/hooks";

export function MetricChoice({ comparison: { metric, metrics } }: { comparison: Comparison }) {
  const [, changeView] = useView();
  const options = metrics.map((name) => ({ value: name, label: humanise(name) }));
  return (
    <Choice label="Metric" value={metric.name} options={options} onChange={(name) => changeView({ metric: name })} />
  );
}
