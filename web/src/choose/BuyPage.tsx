import { useMemo } from "react";
import { Link } from "react-router";
import { useCatalogue, useExamples, useMachines } from "../api/catalogue";
import { requestOf, useRecentJobs } from "../api/jobs";
import type { RequestOutline } from "../api/types";
import { FormContext } from "../form/context";
import { TypedInput } from "../form/controls";
import { formLink } from "../form/draft";
import { Members } from "../form/SchemaField";
import { SubmitPanel, useSubmission } from "../form/SubmitPanel";
import { machinesOf } from "../form/start";
import { type Catalogue, findKind, schemaOfPath } from "../schema/kinds";
import { Choice } from "../ui/Choice";
import { useKept } from "../ui/hooks";
import { Card, Page } from "../ui/Page";
import { Loaded } from "../ui/states";
import { amount, Offers } from "./Offers";
import { goals, type Offer, purchaseRequest, specOf } from "./purchase";

interface Workload {
  id: string;
  request: RequestOutline;
}

interface Purchase {
  workload?: string;
  spec?: unknown;
  offers?: Offer[];
  goal?: keyof typeof goals;
  limit?: unknown;
}

/** Only these have prices. */
const machineType = "cluster";

export function BuyPage() {
  const examples = useExamples();
  const catalogue = useCatalogue();
  return (
    <Page title="What should I buy?">
      <p className="lede">The catalogue has no prices: give those of your quotes, in any one currency.</p>
      <Loaded query={catalogue} what="the job kinds">
        {(catalogue) => (
          <Loaded query={examples} what="the workloads">
            {(examples) => <Buy catalogue={catalogue} examples={examples} />}
          </Loaded>
        )}
      </Loaded>
    </Page>
  );
}

function Buy({ catalogue, examples }: { catalogue: Catalogue; examples: Workload[] }) {
  const { kept, change } = useKept<Purchase>("purchase");
  const machines = useMachines().data?.filter(({ type }) => type === machineType) ?? [];
  const recent = useRecentJobs({ state: "succeeded", limit: 20 }).data;
  const workloads = useMemo(() => {
    const own =
      recent?.map((job) => ({ id: job.id, request: { ...requestOf(job), name: `Your run: ${job.name}` } })) ?? [];
    const hasGoal = ({ request }: Workload) => Number("goal" in request && !!request.goal);
    const shipped = examples.filter(({ request }) => !request.labels?.paper).sort((a, b) => hasGoal(b) - hasGoal(a));
    return [...shipped, ...own].filter(
      ({ request }) => findKind(catalogue, request.kind ?? "")?.machineType === machineType,
    );
  }, [catalogue, examples, recent]);

  const workload = workloads.find(({ id }) => id === kept.workload) ?? workloads[0];
  const { request: start = {} } = workload ?? {};
  const spec = (workload?.id === kept.workload ? kept.spec : undefined) ?? specOf(start);
  const {
    offers = machinesOf(start).map((machine): Offer => ({ machine, prices: {} })),
    goal = "cheapest",
    limit,
  } = kept;
  const request = purchaseRequest({ kind: start.kind, spec }, offers, goal, limit);
  const priced = offers.length > 0 && offers.every(({ prices }) => prices.node !== undefined);
  const submission = useSubmission(request, !priced);

  return (
    <FormContext value={{ schemas: catalogue.schemas, errors: submission.errors, sweep: [], sources: {} }}>
      <div className="split">
        <div className="stack">
          <Card title="1. The workload">
            <div className="toolbar">
              <Choice
                label="Start from"
                wide
                value={workload?.id ?? ""}
                options={workloads.map(({ id, request }) => ({ value: id, label: `${request.kind}: ${request.name}` }))}
                onChange={(id) => change({ workload: id, spec: undefined })}
              />
            </div>
            <details>
              <summary>Change it</summary>
              <Members
                key={workload?.id}
                path={["spec"]}
                schema={schemaOfPath(catalogue, start.kind ?? "", "spec")}
                value={spec}
                onChange={(next) => change({ workload: workload?.id, spec: next })}
              />
            </details>
          </Card>
          <Card title="2. The machines and their prices">
            <Offers offers={offers} machines={machines} onChange={(next) => change({ offers: next })} />
            <p className="hint">A node is priced without its network ports, and a switch by the port.</p>
          </Card>
          <Card title="3. The goal">
            <div className="toolbar">
              <Choice
                label="Find"
                wide
                value={goal}
                options={Object.entries(goals).map(([value, { title }]) => ({ value, label: title }))}
                onChange={(next) => change({ goal: next as typeof goal, limit: undefined })}
              />
              <div className="choice">
                <label htmlFor="limit">{goal === "cheapest" ? "The most time" : "The budget"}</label>
                <TypedInput
                  id="limit"
                  placeholder={goal === "cheapest" ? "such as 10 s" : "no limit"}
                  notation={amount}
                  value={limit}
                  onChange={(next) => change({ limit: next })}
                />
              </div>
            </div>
          </Card>
        </div>
        <div className="stack sticky">
          {priced ? (
            <SubmitPanel submission={submission} action="Find the answer" />
          ) : (
            <p className="card">Give each machine the price of a node.</p>
          )}
          <p>
            To vary more, such as the ports of a node or the number of nodes,{" "}
            <Link to={formLink(request)}>open it in the full form</Link>.
          </p>
        </div>
      </div>
    </FormContext>
  );
}
