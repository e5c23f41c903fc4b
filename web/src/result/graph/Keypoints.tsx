import type { Keypoint } from "../../api/types";
import { member } from "../../schema/json";
import { count } from "../../text/words";
import { Card } from "../../ui/Page";
import type { PointViewProps } from "../PointViews";
import { OutputImage } from "./Pictures";

/** Where in the frame each list of keypoints among the outputs lies, over an output picture of its size if there is one. */
export function Keypoints({ frame, ...props }: PointViewProps & { frame?: { width: number; height: number } }) {
  const { point, chosen } = props;
  const lists = Object.entries(point.outputs).flatMap(([name, output]) =>
    member(output, "type") === "keypoints" ? [{ name, keypoints: member(output, "value") as Keypoint[] }] : [],
  );
  if (!frame || lists.length === 0) return null;
  const { width, height } = frame;
  const [backdrop] =
    Object.entries(point.outputs).find(
      ([name, output]) =>
        point.artifacts.includes(`${name}.png`) &&
        member(output, "width") === width &&
        member(output, "height") === height,
    ) ?? [];
  // One path of dots for all, since a list may have 32,768.
  const dots = (keypoints: Keypoint[]) => keypoints.map(({ x, y }) => `M${x} ${y}h0`).join("");
  return (
    <Card title="Keypoints">
      <div className="pictures">
        {lists.map(({ name, keypoints }) => {
          const lost = keypoints.filter(({ tracked }) => tracked === false);
          return (
            <figure key={name}>
              <div className="keypoints">
                {chosen && backdrop && <OutputImage {...props} output={backdrop} alt="" />}
                <svg viewBox={`0 0 ${width} ${height}`} role="img" aria-label={`The keypoints ${name}`}>
                  <path d={dots(keypoints.filter(({ tracked }) => tracked !== false))} />
                  <path className="lost" d={dots(lost)} />
                </svg>
              </div>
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
