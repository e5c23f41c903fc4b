import { flushSync } from "react-dom";
import { useMachine } from "../api/catalogue";
import type { MachineSummary } from "../api/types";
import { pointerTo } from "../schema/json";
import { type Catalogue, findKind, type Kind, machineSchema, schemaOfPath } from "../schema/kinds";
import type { Schema } from "../schema/schema";
import { humanise } from "../text/words";
import { Card } from "../ui/Page";
import { RequestText } from "../ui/RequestText";
import { type Form, FormContext, focusField } from "./context";
import { Labelled } from "./controls";
import { axesOf, type Draft, toRequest } from "./draft";
import { GraphFiles, isGraph } from "./GraphFiles";
import { LabelsEditor } from "./LabelsEditor";
import { hasModel, ModelFile } from "./ModelFile";
import { Group, Members, SchemaField } from "./SchemaField";
import { SubmitPanel, useSubmission } from "./SubmitPanel";
import { SweepEditor } from "./SweepEditor";
import { ValueField } from "./ValueField";

interface Props {
  catalogue: Catalogue;
  machines: MachineSummary[];
  draft: Draft;
  onChange: (draft: Draft) => void;
}

/** Members of a request that have a place of their own. Any others stand under "About this job". */
const placed = ["kind", "machine", "overrides", "spec", "sweep", "labels"];

export function JobForm({ catalogue, machines, draft: given, onChange }: Props) {
  const machinesFor = (kind?: Kind) => machines.filter(({ type }) => !kind?.machineType || type === kind.machineType);
  const blank = (kind?: Kind) => ({ kind: kind?.name, machine: machinesFor(kind)[0]?.name });
  const untouched = given.fields.kind === undefined;
  const draft = untouched ? { ...given, fields: { ...blank(catalogue.kinds[0]), ...given.fields } } : given;
  const { fields } = draft;
  const kindName = String(fields.kind);
  const kind = findKind(catalogue, kindName);
  const machine = useMachine(typeof fields.machine === "string" ? fields.machine : undefined).data;
  const request = toRequest(draft);
  const submission = useSubmission(request, untouched);

  const schemaOf = (path: string): Schema =>
    path === "machine"
      ? { enum: machinesFor(kind).map(({ name }) => name), description: machine?.description }
      : schemaOfPath(catalogue, kindName, path);

  const field = (name: string) => ({
    path: [name],
    label: humanise(name),
    schema: schemaOf(name),
    value: fields[name],
    onChange: (value: unknown) => onChange({ ...draft, fields: { ...fields, [name]: value } }),
  });

  function changeKind(name: string) {
    const { spec, overrides, require, ...kept } = fields;
    onChange({ ...draft, fields: { ...kept, ...blank(findKind(catalogue, name)) }, sweep: [] });
  }

  const form: Form = {
    schemas: catalogue.schemas,
    errors: submission.errors,
    sweep: draft.sweep,
    sources: machine?.sources ?? {},
    startSweep(path, values) {
      flushSync(() => onChange({ ...draft, sweep: [...draft.sweep, { path, values, joined: false }] }));
      focusField(pointerTo(["sweep", String(axesOf(draft.sweep).length), path]));
    },
  };

  // A kind that takes any machine has the fields of the one that is chosen.
  const overrides = { ...field("overrides"), schema: machineSchema(catalogue, kind?.machineType ?? machine?.type) };
  const others = Object.keys({ ...kind?.request.properties, ...fields }).filter((name) => !placed.includes(name));

  return (
    <FormContext value={form}>
      <form className="split" noValidate onSubmit={submission.submit}>
        <div className="stack">
          <Card title="Workload">
            <Labelled path={["kind"]} label="Kind" hint={kind?.description}>
              {(control) => (
                <select {...control} value={kindName} onChange={({ target }) => changeKind(target.value)}>
                  {[...new Set([...catalogue.kinds.map(({ name }) => name), kindName])].map((name) => (
                    <option key={name}>{name}</option>
                  ))}
                </select>
              )}
            </Labelled>
            {isGraph(schemaOf("spec")) && <GraphFiles spec={fields.spec} onChange={field("spec").onChange} />}
            {hasModel(schemaOf("spec")) && <ModelFile spec={fields.spec} onChange={field("spec").onChange} />}
            <Members key={kindName} {...field("spec")} />
          </Card>
          <Card title="Hardware">
            <ValueField {...field("machine")} />
            <Group {...overrides} schema={{ description: "Change any of the machine's values for this job." }}>
              {overrides.schema.properties ? (
                <Members {...overrides} inherited={machine} />
              ) : (
                <ValueField {...overrides} label="As a JSON merge patch" />
              )}
            </Group>
          </Card>
          <Card title="Sweep">
            <SweepEditor rows={draft.sweep} schemaOf={schemaOf} onChange={(sweep) => onChange({ ...draft, sweep })} />
          </Card>
          <Card title="About this job">
            <div className="fields roomy">
              {others.map((name) => (
                <SchemaField key={name} {...field(name)} />
              ))}
              <LabelsEditor labels={draft.labels} onChange={(labels) => onChange({ ...draft, labels })} />
            </div>
          </Card>
        </div>
        <div className="stack sticky">
          <SubmitPanel submission={submission} />
          <Card title="Request">
            <RequestText request={request} />
          </Card>
        </div>
      </form>
    </FormContext>
  );
}
