import { Save } from "lucide-react";
import { useState } from "react";
import { useNavigate, useParams } from "react-router";
import { useMayWrite } from "../api/caller";
import { useCatalogue, useMachine, useSaveMachine } from "../api/catalogue";
import { fieldErrors } from "../api/client";
import type { Machine } from "../api/types";
import { FormContext, focusField } from "../form/context";
import { Members } from "../form/SchemaField";
import { ValueField } from "../form/ValueField";
import { isObject, merged } from "../schema/json";
import { type Catalogue, machineSchema } from "../schema/kinds";
import { Card, Page } from "../ui/Page";
import { Failed, Loaded, Notice } from "../ui/states";
import { TopologyFile } from "./TopologyFile";
import { machineLink, referenceOf } from "./values";

export function EditorPage() {
  const { name } = useParams();
  const machine = useMachine(name);
  const catalogue = useCatalogue();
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
  const [fields, setFields] = useState<Record<string, unknown>>({ description: base.description });
  const name = String(fields.name ?? (own ? base.name : `my-${base.name}`));
  const field = (key: string) => ({
    path: [key],
    value: fields[key],
    onChange(value: unknown) {
      setFields({ ...fields, [key]: value });
      saving.reset();
    },
  });

  function save() {
    const overrides = isObject(fields.overrides) ? fields.overrides : {};
    saving.mutate(
      { name, base: referenceOf(base), description: String(fields.description ?? ""), overrides },
      {
        onSuccess: (saved) =>
          navigate(`${machineLink(referenceOf(saved))}?${new URLSearchParams({ against: referenceOf(base) })}`),
        onError: (error) => focusField(fieldErrors(error)?.[0]?.pointer ?? ""),
      },
    );
  }

  return (
    <FormContext
      value={{ schemas: catalogue.schemas, errors: fieldErrors(saving.error) ?? [], sweep: [], sources: base.sources }}
    >
      <form
        className="split"
        noValidate
        onSubmit={(event) => {
          event.preventDefault();
          save();
        }}
      >
        <Card title="Values">
          <p className="hint">A field left empty keeps the value that it shows.</p>
          {isObject(base.server) && (
            <TopologyFile
              base={referenceOf(base)}
              onRead={(read) => field("overrides").onChange(merged(fields.overrides, read))}
            />
          )}
          <Members {...field("overrides")} schema={machineSchema(catalogue, base.type)} inherited={base} />
        </Card>
        <div className="sticky">
          <Card title="Save">
            <ValueField
              {...field("name")}
              label="Name"
              inherited={name}
              schema={{
                type: "string",
                description: "A name of your own gets its next version. Earlier versions never change.",
              }}
            />
            <ValueField {...field("description")} label="Description" schema={{ type: "string" }} />
            {saving.error && <Failed title="The machine was not saved" error={saving.error} />}
            {mayWrite ? (
              <button type="submit" className="primary" disabled={saving.isPending}>
                <Save /> Save machine
              </button>
            ) : (
              <Notice tone="warning">Saving a machine needs a token with the role of user.</Notice>
            )}
          </Card>
        </div>
      </form>
    </FormContext>
  );
}
