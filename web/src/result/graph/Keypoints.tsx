import type { Keypoint, PointDetail } from "../../api/types";
import { member } from "../../schema/json";
import { count } from "../../text/words";
import { Card } from "../../ui/Page";

/** Where in the frame each list of keypoints among the outputs lies. */
export function Keypoints({ point, frame }: { point: PointDetail; frame?: { width: number; height: number } }) {
  const lists = Object.entries(point.outputs).flatMap(([name, output]) =>
    member(output, "type") === "keypoints" ? [{ name, keypoints: member(output, "value") as Keypoint[] }] : [],
  );
  if (!frame || lists.length === 0) return null;
  const { width, height } = frame;
  // One path of dots for all, since a list may have 32,768.
  const dots = (keypoints: Keypoint[]) => keypoints.map(({ x, y }) => `M${x} ${y}h0`).join("");
  return (
    <Card title="Keypoints">
      <div className="pictures">
        {lists.map(({ name, keypoints }) => {
          const lost = keypoints.filter(({ tracked }) => tracked === false);
          return (
            <figure key={name}>
              <svg
                className="keypoints"
                viewBox={`0 0 ${width} ${height}`}
                role="img"
                aria-label={`The keypoints ${name}`}
              >
                <path d={dots(keypoints.filter(({ tracked }) => tracked !== false))} />
                <path className="lost" d={dots(lost)} />
              </svg>
              <figcaption>
                <strong>{name}</strong>{" "}
                <span className="hint">
                  {count(keypoints.length, "keypoint")} in {width} × {height}
                  {lost.length > 0 && `, of which ${lost.length} (square) were lost`}
                </span>
              </figcaption>
            </figure>
          );
        })}
      </div>
    </Card>
  );
}
