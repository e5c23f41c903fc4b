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

function Picture({ name, ...props }: PointViewProps & { name: string }) {
  const output = name.slice(0, -".png".length);
  const [format, width, height] = ["format", "width", "height"].map((key) => member(props.point.outputs[output], key));
  return (
    <figure>
      <OutputImage {...props} output={output} alt={`The output ${output}`} />
      <figcaption>
        <strong>{output}</strong> <span className="hint">{`${format}, ${width} × ${height}`}</span>
      </figcaption>
    </figure>
  );
}

/** Fetched and not linked, since an image's request could not carry the token. */
export function OutputImage({ jobId, point, output, alt }: PointViewProps & { output: string; alt: string }) {
  const file = useArtifact({ jobId, index: point.index }, `${output}.png`, async (blob) => blob);
  const show = (blob: Blob) => (image: HTMLImageElement) => {
    const url = URL.createObjectURL(blob);
    image.src = url;
    return () => URL.revokeObjectURL(url);
  };
  return (
    <Loaded query={file} what={output}>
      {(blob) => <img ref={show(blob)} alt={alt} />}
    </Loaded>
  );
}
