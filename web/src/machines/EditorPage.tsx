import { Save } from "lucide-react";
import { useState } from "react";
import { Link, Navigate, useNavigate, useParams } from "react-router";
import { useMayWrite } from "../api/caller";
import { useAllMachines, useCatalogue, useMachine, useSaveMachine } from "../api/catalogue";
import { fieldErrors, isConflict } from "../api/client";
import type { Machine } from "../api/types";
import { FormContext, focusField } from "../form/context";
import { Members } from "../form/SchemaField";
import { ValueField } from "../form/ValueField";
import { isObject, leavesOf, merged, withoutPatch } from "../schema/json";
import { type Catalogue, machineSchema } from "../schema/kinds";
import { sentence } from "../text/words";
import { useKept } from "../ui/hooks";
import { Card, Page } from "../ui/Page";
import { Failed, Loaded, Notice } from "../ui/states";
import { NameTaken } from "./NameTaken";
import { SourceFields, type Stated, sourcesOf } from "./SourceFields";
import { TopologyFile } from "./TopologyFile";
import { freeName, machineLink, referenceOf, splitReference } from "./values";

interface Edits {
  name?: string;
  description?: string;
  overrides?: unknown;
  /** By JSON pointer. */
  sources?: Record<string, Stated>;
  /** What the last topology file put among the overrides. */
  topology?: unknown;
}

export function EditorPage() {
  const { name } = useParams();
  const catalogue = useCatalogue();
  const machine = useMachine(name);
  // A name alone means the latest version, which may change under an open editor.
  if (machine.data && machine.isFetchedAfterMount && !splitReference(name ?? "").version)
    return <Navigate replace to={`${machineLink(referenceOf(machine.data))}/edit`} />;
  return (
    <Page title={`Edit ${name}`}>
      <Loaded query={catalogue} what="the fields">
        {(catalogue) => (
          <Loaded query={machine} what="the machine">
            {(base) => <Editor catalogue={catalogue} base={base} />}
          </Loaded>
        )}
      </Loaded>
    </Page>
  );
}

function Editor({ catalogue, base }: { catalogue: Catalogue; base: Machine }) {
  const navigate = useNavigate();
  const saving = useSaveMachine();
  const mayWrite = useMayWrite();
  const own = useMayWrite(base.owner) && base.owner !== null;
  const machines = useAllMachines();
  const reference = referenceOf(base);
  const { kept: edits, change, discard } = useKept<Edits>(`edits of ${reference}`);
  const [agreedTo, setAgreedTo] = useState<string>();

  const name = edits.name ?? (own ? base.name : freeName(base.name, machines.data ?? []));
  const overrides = isObject(edits.overrides) ? edits.overrides : {};
  const sources = sourcesOf(overrides, edits.sources);
  const changed = leavesOf(overrides).map(({ path }) => path.join("."));
  const description = `Based on ${reference}${changed.length > 0 ? `, with other values for ${changed.slice(0, 6).join(", ")}${changed.length > 6 ? " and more" : ""}` : ""}.`;
  // Only the version after the one in the editor replaces nothing that the reader has not seen.
  const holder = machines.data?.find((machine) => machine.name === name);
  const replaced = holder && referenceOf(holder) !== reference ? holder : undefined;
  const agreed = !replaced || agreedTo === referenceOf(replaced);

  function edit(changes: Edits) {
    change(changes);
    saving.reset();
  }

  function save() {
    const stated = Object.entries(sources).map(([pointer, { known, source }]) => [
      pointer,
      { known, source: source.trim() || "Set in the editor, with no source given." },
    ]);
    const version = (holder?.version ?? 0) + 1;
    saving.mutate(
      {
        name,
        version,
        base: reference,
        description: edits.description ?? description,
        overrides,
        sources: Object.fromEntries(stated),
      },
      {
        onSuccess(saved) {
          discard();
          navigate(`${machineLink(referenceOf(saved))}?${new URLSearchParams({ against: reference })}`);
        },
        onError: (error) =>
          isConflict(error) ? machines.refetch() : focusField(fieldErrors(error)?.[0]?.pointer ?? ""),
      },
    );
  }

  const text = (key: "name" | "description", inherited: string) => ({
    path: [key],
    label: sentence(key),
    schema: { type: "string" },
    value: edits[key],
    inherited,
    onChange: (value: unknown) => edit({ [key]: value }),
  });

  return (
    <FormContext
      value={{ schemas: catalogue.schemas, errors: fieldErrors(saving.error) ?? [], sweep: [], sources: base.sources }}
    >
      <div className="split">
        <div className="stack">
          <Card title="Values">
            <p className="hint">A field left empty keeps the value that it shows.</p>
            {isObject(base.server) && (
              <TopologyFile
                base={reference}
                onRead={(topology) =>
                  edit({ topology, overrides: merged(withoutPatch(overrides, edits.topology), topology) })
                }
              />
            )}
            <Members
              path={["overrides"]}
              value={edits.overrides}
              onChange={(next) => edit({ overrides: next })}
              schema={machineSchema(catalogue, base.type)}
              inherited={base}
            />
          </Card>
          {Object.keys(sources).length > 0 && (
            <Card title="Where the new values come from">
              <SourceFields sources={sources} onChange={(next) => edit({ sources: next })} />
            </Card>
          )}
        </div>
        <div className="sticky">
          <Card title="Save">
            <ValueField {...text("name", name)} />
            <ValueField {...text("description", description)} />
            {holder && !replaced && (
              <p className="hint">
                This will be version {holder.version + 1} of {name}. Earlier versions never change.
              </p>
            )}
            {saving.error && <Failed title="The machine was not saved" error={saving.error} />}
            {replaced?.name === base.name && (
              <p>
                <Link to={`${machineLink(referenceOf(replaced))}?${new URLSearchParams({ against: reference })}`}>
                  What changed since version {base.version}
                </Link>{" "}
                is not in this editor, and saving would undo it.
              </p>
            )}
            {replaced && (
              <NameTaken
                holder={replaced}
                agreed={agreed}
                onAgree={(yes) => setAgreedTo(yes ? referenceOf(replaced) : undefined)}
              />
            )}
            {mayWrite ? (
              <button
                type="button"
                className="primary"
                disabled={saving.isPending || !machines.data || !agreed}
                onClick={save}
              >
                <Save /> Save machine
              </button>
            ) : (
              <Notice tone="warning">Saving a machine needs a token with the role of user.</Notice>
            )}
            {Object.keys(edits).length > 0 && (
              <button type="button" onClick={discard}>
                Discard the edits
              </button>
            )}
          </Card>
        </div>
      </div>
    </FormContext>
  );
}
