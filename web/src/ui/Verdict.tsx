import { ArrowUpDown, CircleCheck, CircleHelp, CircleX, TrendingDown, TrendingUp } from "lucide-react";
import { humanise } from "../text/words";

const good = { tone: "succeeded", Icon: CircleCheck };
const bad = { tone: "failed", Icon: TrendingDown };
const looks: Record<string, typeof good> = {
  same: good,
  holds: good,
  differs: { tone: "warned", Icon: CircleHelp },
  fails: { tone: "failed", Icon: CircleX },
  "as-expected": good,
  worse: bad,
  slower: bad,
  failed: { tone: "failed", Icon: CircleX },
  better: { tone: "succeeded", Icon: TrendingUp },
  mixed: { tone: "warned", Icon: ArrowUpDown },
  incomplete: { tone: "warned", Icon: CircleHelp },
  faster: { tone: "warned", Icon: TrendingUp },
};

/** The verdict of a comparison or a check. */
export function Verdict({ verdict }: { verdict: string }) {
  const { tone, Icon } = looks[verdict] ?? { tone: "queued", Icon: CircleHelp };
  return (
    <span className={`verdict ${tone}`}>
      <Icon /> {humanise(verdict.replaceAll("-", " "))}
    </span>
  );
}
