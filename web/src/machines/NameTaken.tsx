import type { MachineSummary } from "../api/types";
import { Toggle } from "../ui/Choice";
import { Notice } from "../ui/states";

interface Props {
  holder: MachineSummary;
  agreed: boolean;
  onAgree: (agreed: boolean) => void;
}

/** A word before a save becomes the next version of another machine. */
export function NameTaken({ holder: { name, version, type, description, owner }, agreed, onAgree }: Props) {
  if (owner === null) return <Notice tone="warning">{name} is in the catalogue. Choose another name.</Notice>;
  return (
    <Notice tone="warning">
      <p>
        There is already a {type} named {name}, at version {version}. {description}
      </p>
      <Toggle label={`Save this as its version ${version + 1}`} checked={agreed} onChange={onAgree} />
    </Notice>
  );
}
