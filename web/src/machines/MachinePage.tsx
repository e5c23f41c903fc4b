import { Pencil, Play } from "lucide-react";
import { lazy, Suspense } from "react";
import { Link, useNavigate, useParams } from "react-router";
import { useMayWrite } from "../api/caller";
import { useCatalogue, useMachine, useMachines } from "../api/catalogue";
import { isNotFound } from "../api/client";
import type { Machine } from "../api/types";
import { formLink } from "../form/draft";
import { Choice, named } from "../ui/Choice";
import { useView } from "../ui/hooks";
import { Page } from "../ui/Page";
import { Loaded, Loading } from "../ui/states";
import { Changes, Values } from "./tables";
import { machineLink, referenceOf } from "./values";

const Drawings = lazy(() => import("./drawings/Drawings"));

export function MachinePage() {
  const query = useMachine(useParams().name);
  if (isNotFound(query.error)) {
    return (
      <Page title="No such machine">
        <p>
          Look for it in the <Link to="/machines">list of machines</Link>.
        </p>
      </Page>
    );
  }
  return (
    <Loaded query={query} what="the machine">
      {(machine) => <MachineView machine={machine} />}
    </Loaded>
  );
}

function MachineView({ machine }: { machine: Machine }) {
  const [view, changeView] = useView();
  const navigate = useNavigate();
  const { name, type } = machine;
  const reference = referenceOf(machine);
  const peers = useMachines().data?.filter((other) => other.type === type) ?? [];
  const latest = peers.find((other) => other.name === name)?.version ?? machine.version;
  const versions = Array.from({ length: latest }, (_, i) => referenceOf({ name, version: latest - i }));
  const others = [
    ...versions.filter((version) => version !== reference),
    ...peers.map((peer) => peer.name).filter((peer) => peer !== name),
  ];
  const against = view.get("against") ?? "";
  const kind = useCatalogue().data?.kinds.find(({ machineType }) => machineType === type)?.name;

  const actions = (
    <>
      <Link className="button" to={`/jobs?${new URLSearchParams({ machine: name })}`}>
        Its runs
      </Link>
      {useMayWrite() && (
        <>
          <Link className="button" to={`${machineLink(reference)}/edit`}>
            <Pencil /> Edit
          </Link>
          <Link
            className="button primary"
            to={formLink({ kind, machine: machine.version === latest ? name : reference })}
          >
            <Play /> New job on it
          </Link>
        </>
      )}
    </>
  );
  return (
    <Page title={name} actions={actions}>
      <p className="lede">{machine.description}</p>
      <div className="toolbar roomy">
        <Choice
          label="Version"
          value={reference}
          options={named(versions)}
          onChange={(version) => navigate(machineLink(version))}
        />
        <Choice
          label="Differences from"
          none="Choose…"
          value={against}
          options={named(others)}
          onChange={(other) => changeView({ against: other })}
        />
      </div>
      {against && <Changes against={against} machine={machine} />}
      <Suspense fallback={<Loading what="the drawing" />}>
        <Drawings machine={machine} />
      </Suspense>
      <Values machine={machine} />
    </Page>
  );
}
