import { useArtifact } from "../../api/results";
import { ChartCard } from "../../charts/ChartCard";

import { formatShare, formatValue } from "../../text/quantities";
import { humanise, midSentence } from "../../text/words";
import { Segments } from "../../ui/Choice";
import { Fact, Facts } from "../../ui/Facts";
import { useView } from "../../ui/hooks";
import { Card } from "../../ui/Page";
import { Shares } from "../../ui/Shares";
import { Loaded } from "../../ui/states";
import type { KindViewProps } from "../PointViews";
import { placeOnRoofline } from "../roofline/place";
import { CostedSource } from "./CostedSource";

const shareTitles = {
  busy: "How busy each unit was",
  linesServedBy: "Where lines came from",
};

/** A kernel's source with the cost of each line, and what held it up. A kernel that ran on a real device has only the source. */
export function KernelView({ jobId, point, subject, caption, details }: KindViewProps<"opencl">) {
  const [view, changeView] = useView();
  const texts = point.artifacts.filter((name) => /\.(cl|txt)$/.test(name));
  const name = texts.find((text) => text === view.get("text")) ?? texts[0] ?? "";
  const source = useArtifact({ jobId, index: point.index }, name, (file) => file.text());
  const costs = details.lines ?? [];
  const place = details.roofline && placeOnRoofline(point.index, details.roofline);
  return (
    <div className="halves top">
      <Card
        title="Kernel"
        actions={<Segments options={texts} value={name} onChange={(text) => changeView({ text })} />}
      >
        <Loaded query={source} what={name}>
          {(text) =>
            name.endsWith(".cl") ? (
              <CostedSource text={text} costs={costs} />
            ) : (
              <textarea className="code" aria-label={name} readOnly rows={26} value={text} />
            )
          }
        </Loaded>
      </Card>
      {details.stalls && (
        <div className="stack">
          <Card title={`The device at point ${point.index}`}>
            <Facts>
              {details.occupancy && (
                <Fact name="Occupancy">
                  {formatShare(details.occupancy.share)}, limited by {formatValue(details.occupancy.limitedBy)}
                </Fact>
              )}
              <Fact name="Registers">{formatValue(details.registers)}</Fact>
              <Fact name="Spilled">{formatValue(details.spilledBytes, "size")}</Fact>
            </Facts>
            {Object.entries(shareTitles).map(([key, title]) => {
              const shares = Object.entries(details[key as keyof typeof shareTitles] ?? {}).map(([name, share]) => ({
                name: midSentence(humanise(name)),
                share: Number(share),
              }));
              const shown = shares.filter(({ share }) => share >= 0.0005);
              return shown.length > 0 && <Shares key={key} title={title} shares={shown} />;
            })}
          </Card>
          {place && (
            <ChartCard
              title={`Point ${point.index} on the roofline`}
              figure={place}
              subject={subject}
              caption={caption}
            />
          )}
        </div>
      )}
    </div>
  );
}
