import { X } from "lucide-react";
import type { MachineSummary } from "../api/types";
import { TypedInput } from "../form/controls";
import { scalarNotation } from "../form/notation";
import { humanise } from "../text/words";
import { Choice } from "../ui/Choice";
import { Scroll } from "../ui/Page";
import { type Offer, parts } from "./purchase";

export const amount = scalarNotation({ type: "number" });

/** The machines on offer, each with what its parts cost. */
export function Offers({
  offers,
  machines,
  onChange,
}: {
  offers: Offer[];
  machines: MachineSummary[];
  onChange: (offers: Offer[]) => void;
}) {
  const others = machines.filter(({ name }) => !offers.some(({ machine }) => machine === name));
  return (
    <>
      <Scroll label="Table of prices">
        <table className="compact prices">
          <thead>
            <tr>
              <th>Machine</th>
              {parts.map((part) => (
                <th key={part}>{humanise(part)}</th>
              ))}
              <th>
                <span className="unseen">Actions</span>
              </th>
            </tr>
          </thead>
          <tbody>
            {offers.map(({ machine, prices }, position) => (
              <tr key={machine}>
                <td>{machine}</td>
                {parts.map((part) => (
                  <td key={part}>
                    <TypedInput
                      aria-label={`${humanise(part)} price of ${machine}`}
                      inputMode="decimal"
                      placeholder={part === "node" ? "needed" : "0"}
                      notation={amount}
                      value={prices[part]}
                      onChange={(price) =>
                        onChange(offers.with(position, { machine, prices: { ...prices, [part]: price } }))
                      }
                    />
                  </td>
                ))}
                <td>
                  <button
                    type="button"
                    className="icon"
                    aria-label={`Remove ${machine}`}
                    onClick={() => onChange(offers.toSpliced(position, 1))}
                  >
                    <X />
                  </button>
                </td>
              </tr>
            ))}
          </tbody>
        </table>
      </Scroll>
      <div className="toolbar">
        <Choice
          label="Add a machine"
          wide
          none="Choose…"
          value=""
          options={others.map(({ name, description }) => ({
            value: name,
            label: `${name}: ${description.slice(0, 70)}`,
          }))}
          onChange={(machine) =>
            onChange([...offers, { machine, prices: { ...offers.at(-1)?.prices, node: undefined } }])
          }
        />
      </div>
    </>
  );
}
