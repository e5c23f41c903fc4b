import { Link } from "react-router";
import { useAllMachines } from "../api/catalogue";
import type { MachineSummary } from "../api/types";
import { humanise } from "../text/words";
import { Entry } from "../ui/Choice";
import { useView } from "../ui/hooks";
import { Card, Page } from "../ui/Page";
import { Empty, Loaded } from "../ui/states";
import { machineLink } from "./values";

const shelfOf = ({ owner, type, retired }: MachineSummary) =>
  retired ? "Retired" : owner === null ? `${humanise(type)}s` : "Saved here";
const rank = ({ owner, retired }: MachineSummary) => (retired ? 2 : owner === null ? 1 : 0);

export function MachinesPage() {
  const [view, changeView] = useView();
  const words = view.get("q") ?? "";
  const matches = ({ name, description }: MachineSummary) =>
    words
      .toLowerCase()
      .split(/\s+/)
      .every((word) => `${name} ${description}`.toLowerCase().includes(word));
  return (
    <Page title="Machines">
      <p className="lede">
        Every value says how it is known. To describe your own, open the nearest machine and choose Edit.
      </p>
      <search className="toolbar">
        <Entry label="Search" className="search" type="search" value={words} onChange={(q) => changeView({ q })} />
      </search>
      <Loaded query={useAllMachines()} what="the machines">
        {(all) => {
          const machines = all.filter(matches).sort((a, b) => rank(a) - rank(b));
          if (machines.length === 0) return <Empty title="No machine matches">Try other words.</Empty>;
          return [...new Set(machines.map(shelfOf))].map((shelf) => (
            <Card key={shelf} title={shelf}>
              <ul className="gallery">
                {machines
                  .filter((machine) => shelfOf(machine) === shelf)
                  .map(({ name, version, description, owner }) => (
                    <li key={name}>
                      <Link className="cover" to={machineLink(name)}>
                        {name}
                      </Link>
                      <p className="hint">{description}</p>
                      {owner !== null && (
                        <p className="hint">
                          Version {version}, by {owner}
                        </p>
                      )}
                    </li>
                  ))}
              </ul>
            </Card>
          ));
        }}
      </Loaded>
    </Page>
  );
}
