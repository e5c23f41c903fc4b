import { formatShare } from "../text/quantities";

interface Props {
  title: string;
  shares: { name: string; share: number; amount?: string }[];
}

/** Parts of a whole, each with a bar. */
export function Shares({ title, shares }: Props) {
  return (
    <div>
      <h3>{title}</h3>
      <ul className="plain breakdown">
        {shares.map(({ name, share, amount }) => (
          <li key={name}>
            <span>{name}</span>
            <span className="number">{amount}</span>
            <span className="number hint">{formatShare(share)}</span>
            <span className="bar">
              <span style={{ width: `${100 * Math.max(share, 0)}%` }} />
            </span>
          </li>
        ))}
      </ul>
    </div>
  );
}
