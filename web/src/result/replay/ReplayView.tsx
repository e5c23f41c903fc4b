import type { ReplayDetails } from "../../api/types";
import { formatNumber, formatSize, formatTime } from "../../text/quantities";
import { count, sentence } from "../../text/words";
import { Fact, Facts } from "../../ui/Facts";
import { Card, Scroll } from "../../ui/Page";

const formatTitles: Record<ReplayDetails["format"], string> = {
  chakra: "Chakra",
  kineto: "PyTorch profiler",
  goal: "GOAL",
  simgrid: "SimGrid",
};

/** What was read from a trace and what had to be assumed, with a profile's own steps beside the simulated ones. */
export function ReplayView({ details }: { details: ReplayDetails }) {
  const { ranks, recordedRanks, assumptions, profiledSteps } = details;
  return (
    <div className="halves">
      <Card title="What was read">
        <Facts>
          <Fact name="Trace">
            {formatTitles[details.format]}, in {count(details.files, "file")}
          </Fact>
          {details.recordedOn && <Fact name="Recorded on">{details.recordedOn}</Fact>}
          <Fact name="Ranks">
            {recordedRanks < ranks && `${formatNumber(recordedRanks)} of `}
            {formatNumber(ranks)}, simulated on {count(details.nodes, "node")}
          </Fact>
          <Fact name="Operations">{formatNumber(details.operations)}</Fact>
          {details.messages > 0 && (
            <Fact name="Messages">
              {formatNumber(details.messages)}, with {formatSize(details.messageBytes)}
            </Fact>
          )}
          {details.collectives.map(({ operation, calls, totalBytes }) => (
            <Fact key={operation} name={sentence(operation)}>
              {count(calls, "call")}
              {totalBytes > 0 && `, with ${formatSize(totalBytes)}`}
            </Fact>
          ))}
        </Facts>
      </Card>
      <Card title="What was assumed">
        {assumptions.length === 0 ? (
          <p>Nothing: the trace says all that a replay needs.</p>
        ) : (
          <ul>
            {assumptions.map((assumption) => (
              <li key={assumption}>{sentence(assumption)}.</li>
            ))}
          </ul>
        )}
      </Card>
      {profiledSteps.length > 0 && <Steps steps={profiledSteps} />}
    </div>
  );
}

function Steps({ steps }: { steps: ReplayDetails["profiledSteps"] }) {
  return (
    <Card title="Recorded and simulated" lead="Each step of the profile, on the rank where it is longest.">
      <Scroll label="Table of steps">
        <table className="compact">
          <thead>
            <tr>
              <th>Step</th>
              <th className="number">Measured in the recording</th>
              <th className="number">Simulated here</th>
              <th className="number">Ratio</th>
            </tr>
          </thead>
          <tbody>
            {steps.map(({ name, recordedMicroseconds: recorded, simulatedMicroseconds: simulated }) => (
              <tr key={name}>
                <td>{name}</td>
                <td className="number">{formatTime(recorded)}</td>
                <td className="number">{formatTime(simulated)}</td>
                <td className="number">{recorded > 0 && `${formatNumber(simulated / recorded)}×`}</td>
              </tr>
            ))}
          </tbody>
        </table>
      </Scroll>
    </Card>
  );
}
