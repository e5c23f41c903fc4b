import { useArtifact } from "../../api/results";
import { member } from "../../schema/json";
import { Card } from "../../ui/Page";
import { Loaded } from "../../ui/states";
import type { PointViewProps } from "../PointViews";

export function Pictures(props: PointViewProps) {
  return (
    <Card title="Pictures">
      <div className="pictures">
        {props.point.artifacts
          .filter((name) => name.endsWith(".png"))
          .map((name) => (
            <Picture key={name} name={name} {...props} />
          ))}
      </div>
    </Card>
  );
}

/** Fetched and not linked, since an image's request could not carry the token. */
function Picture({ jobId, point, name }: PointViewProps & { name: string }) {
  const file = useArtifact({ jobId, index: point.index }, name, async (blob) => blob);
  const output = name.slice(0, -".png".length);
  const [format, width, height] = ["format", "width", "height"].map((key) => member(point.outputs[output], key));
  const show = (blob: Blob) => (image: HTMLImageElement) => {
    const url = URL.createObjectURL(blob);
    image.src = url;
    return () => URL.revokeObjectURL(url);
  };
  return (
    <figure>
      <Loaded query={file} what={name}>
        {(blob) => <img ref={show(blob)} alt={`The output ${output}`} />}
      </Loaded>
      <figcaption>
        <strong>{output}</strong> <span className="hint">{`${format}, ${width} × ${height}`}</span>
      </figcaption>
    </figure>
  );
}
