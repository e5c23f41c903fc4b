import { Archive, ArchiveRestore, Pencil, Play } from "lucide-react";
import { lazy, Suspense } from "react";
import { Link, useNavigate, useParams } from "react-router";
import { useMayWrite } from "../api/caller";
import { useAllMachines, useCatalogue, useMachine, useRetire } from "../api/catalogue";
import { isNotFound } from "../api/client";
import type { Machine } from "../api/types";
import { formLink } from "../form/draft";
import { Choice, named } from "../ui/Choice";
import { useView } from "../ui/hooks";
import { Page } from "../ui/Page";
import { Failed, Loaded, Loading, Notice } from "../ui/states";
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
  const all = useAllMachines().data ?? [];
  const peers = all.filter((other) => other.type === type && !other.retired);
  const listed = all.find((other) => other.name === name);
  const retiring = useRetire(name);
  const mayRetire = useMayWrite(machine.owner) && machine.owner !== null;
  const latest = listed?.version ?? machine.version;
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
      {mayRetire && listed && (
        <button type="button" disabled={retiring.isPending} onClick={() => retiring.mutate(!listed.retired)}>
          {listed.retired ? <ArchiveRestore /> : <Archive />} {listed.retired ? "Restore" : "Retire"}
        </button>
      )}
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
      {listed?.retired && (
        <Notice tone="warning">This machine is retired, so no menu offers it. Its versions and its runs stay.</Notice>
      )}
      {retiring.error && <Failed title="Nothing was changed" error={retiring.error} />}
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
