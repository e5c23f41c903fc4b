import { useArtifact } from "../../api/results";
import { isObject } from "../../schema/json";
import { formatShare, formatValue } from "../../text/quantities";
import { humanise, midSentence } from "../../text/words";
import { Segments } from "../../ui/Choice";
import { Fact, Facts } from "../../ui/Facts";
import { useView } from "../../ui/hooks";
import { Card } from "../../ui/Page";
import { Shares } from "../../ui/Shares";
import { Loaded } from "../../ui/states";
import type { PointViewProps } from "../PointViews";

const shareTitles = {
  stalls: "The schedulers' cycles",
  busy: "How busy each unit was",
  linesServedBy: "Where lines came from",
};

/** What held a kernel up, beside its source. A kernel that ran on a real device has only the source. */
export function KernelView({ jobId, point }: PointViewProps) {
  const [view, changeView] = useView();
  const texts = point.artifacts.filter((name) => /\.(cl|txt)$/.test(name));
  const name = texts.find((text) => text === view.get("text")) ?? texts[0] ?? "";
  const source = useArtifact({ jobId, index: point.index }, name, (file) => file.text());
  const { details } = point;

  return (
    <div className="halves">
      {isObject(details.stalls) && (
        <Card title={`Stalls of point ${point.index}`}>
          <Facts>
            {isObject(details.occupancy) && (
              <Fact name="Occupancy">
                {formatShare(Number(details.occupancy.share))}, limited by {formatValue(details.occupancy.limitedBy)}
              </Fact>
            )}
            <Fact name="Registers">{formatValue(details.registers)}</Fact>
            <Fact name="Spilled">{formatValue(details.spilledBytes, "size")}</Fact>
          </Facts>
          {Object.entries(shareTitles).map(([key, title]) => {
            const shares = Object.entries(details[key] ?? {}).map(([name, share]) => ({
              name: midSentence(humanise(name)),
              share: Number(share),
            }));
            const shown = shares.filter(({ share }) => share >= 0.0005);
            return shown.length > 0 && <Shares key={key} title={title} shares={shown} />;
          })}
        </Card>
      )}
      <Card
        title="Kernel"
        actions={<Segments options={texts} value={name} onChange={(text) => changeView({ text })} />}
      >
        <Loaded query={source} what={name}>
          {(text) => <textarea className="code" aria-label={name} readOnly rows={26} value={text} />}
        </Loaded>
      </Card>
    </div>
  );
}
