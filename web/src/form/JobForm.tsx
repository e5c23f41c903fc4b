import { useRef, useState } from "react";
import { flushSync } from "react-dom";
import { useMachine } from "../api/catalogue";
import type { MachineSummary } from "../api/types";
import { splitReference } from "../machines/values";
import { pointerTo } from "../schema/json";
import { type Catalogue, findKind, type Kind, machineSchema, schemaOfPath } from "../schema/kinds";
import type { Schema } from "../schema/schema";
import { humanise } from "../text/words";
import { Card } from "../ui/Page";
import { RequestText } from "../ui/RequestText";
import { type Form, FormContext, focusField } from "./context";
import { Labelled } from "./controls";
import { axesOf, type Draft, type SweepRow, toRequest } from "./draft";
import { GraphFiles } from "./GraphFiles";
import { LabelsEditor } from "./LabelsEditor";
import { ModelFile } from "./ModelFile";
import { Group, Members, SchemaField } from "./SchemaField";
import { SubmitPanel, useSubmission } from "./SubmitPanel";
import { SweepEditor } from "./SweepEditor";
import { useUsualMachines } from "./start";
import { ValueField } from "./ValueField";

interface Props {
  catalogue: Catalogue;
  machines: MachineSummary[];
  draft: Draft;
  onChange: (draft: Draft) => void;
}

type Workload = Pick<Draft, "fields" | "sweep">;

/** Members of a request that have a place of their own. Any others stand under "About this job". */
const placed = ["kind", "machine", "overrides", "spec", "sweep", "labels"];

/** These take their machines from a job or a paper. */
const withoutHardware = ["sensitivity", "study"];

export function JobForm({ catalogue, machines, draft: given, onChange }: Props) {
  const machinesFor = (kind?: Kind) => machines.filter(({ type }) => !kind?.machineType || type === kind.machineType);
  const usualMachines = useUsualMachines();
  const startOf = (kind?: Kind) => kind?.machineType && (usualMachines(kind.name)[0] ?? machinesFor(kind)[0]?.name);
  const untouched = given.fields.kind === undefined;
  const [first] = catalogue.kinds;
  const draft = untouched
    ? { ...given, fields: { kind: first?.name, machine: startOf(first), ...given.fields } }
    : given;
  const [machineIsChosen, setMachineIsChosen] = useState(given.fields.machine !== undefined);
  // Each kind's workload waits here while another kind is tried.
  const workloads = useRef(new Map<string, Workload>());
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
    const { spec, require, goal, machine: named, overrides, ...kept } = fields;
    const next = findKind(catalogue, name);
    const own = ({ path }: SweepRow) => path.startsWith("spec.");
    workloads.current.set(kindName, { fields: { spec, require, goal }, sweep: draft.sweep.filter(own) });
    const earlier = workloads.current.get(name);
    const fits = !next?.machineType || next.machineType === (machine?.type ?? kind?.machineType);
    const hardwareRows = draft.sweep.filter((row) => !own(row));
    const stays =
      fits &&
      !withoutHardware.includes(name) &&
      (machineIsChosen || overrides !== undefined || hardwareRows.length > 0);
    const hardware = stays ? { machine: named, overrides } : { machine: startOf(next) };
    setMachineIsChosen(stays);
    onChange({
      ...draft,
      fields: { ...kept, kind: name, ...hardware, ...earlier?.fields },
      sweep: [...(stays ? hardwareRows : []), ...(earlier?.sweep ?? [])],
    });
  }

  function changeMachine(name: unknown) {
    setMachineIsChosen(true);
    field("machine").onChange(name);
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
      <div className="split">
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
            {kindName === "openvx" && <GraphFiles spec={fields.spec} onChange={field("spec").onChange} />}
            {kindName === "training" && <ModelFile spec={fields.spec} onChange={field("spec").onChange} />}
            <Members key={kindName} {...field("spec")} />
          </Card>
          {!withoutHardware.includes(kindName) && (
            <Card title="Hardware">
              <ValueField {...field("machine")} onChange={changeMachine} />
              <NewerVersion reference={fields.machine} machines={machines} onTake={changeMachine} />
              <Group {...overrides} schema={{ description: "Change any of the machine's values for this job." }}>
                {overrides.schema.properties ? (
                  <Members {...overrides} inherited={machine} />
                ) : (
                  <ValueField {...overrides} label="As a JSON merge patch" />
                )}
              </Group>
            </Card>
          )}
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
      </div>
    </FormContext>
  );
}

function NewerVersion(props: { reference: unknown; machines: MachineSummary[]; onTake: (reference: string) => void }) {
  const { name, version } = splitReference(String(props.reference));
  const latest = props.machines.find((machine) => machine.name === name);
  if (!latest || !version || latest.version <= version) return null;
  return (
    <p>
      This is version {version} of {name}.{" "}
      <button type="button" className="link" onClick={() => props.onTake(`${name}@${latest.version}`)}>
        Use version {latest.version}
      </button>
    </p>
  );
}
