import { Plus, X } from "lucide-react";
import { Link } from "react-router";
import { useCatalogue, useMachines } from "../api/catalogue";
import { useJobs } from "../api/jobs";
import type { JobFilter } from "../api/types";
import { Examples } from "../form/Examples";
import { humanise } from "../text/words";
import { Choice, named } from "../ui/Choice";
import { useSettled, useView } from "../ui/hooks";
import { Card, Page } from "../ui/Page";
import { Empty, Loaded } from "../ui/states";
import { sources, stateIcons } from "./badges";
import { JobTable } from "./JobTable";

export function JobsPage() {
  const [view] = useView();
  // The page's URL has the same parameters as the route that lists jobs.
  const settled = new URLSearchParams(useSettled(view.toString()));
  const query = useJobs({ ...Object.fromEntries(settled), label: settled.getAll("label") } as JobFilter);
  const newJob = (
    <Link className="button primary" to="/new">
      <Plus /> New job
    </Link>
  );

  return (
    <Page title="Jobs" actions={newJob}>
      <Filters />
      <Loaded query={query} what="the jobs">
        {({ pages }) => {
          const jobs = pages.flatMap((page) => page.items);
          if (jobs.length > 0) return <JobTable jobs={jobs} filters={view} />;
          if (settled.size === 0 && !query.isPlaceholderData) return <FirstVisit />;
          return (
            <Empty title="No job matches">
              Try other words, or <Link to="/jobs">show all jobs</Link>.
            </Empty>
          );
        }}
      </Loaded>
      {query.hasNextPage && (
        <button type="button" disabled={query.isFetchingNextPage} onClick={() => query.fetchNextPage()}>
          Show older jobs
        </button>
      )}
    </Page>
  );
}

function Filters() {
  const [view, changeView] = useView();
  const labels = view.getAll("label");
  const menus = {
    state: Object.keys(stateIcons),
    kind: useCatalogue().data?.kinds.map(({ name }) => name) ?? [],
    machine: useMachines().data?.map(({ name }) => name) ?? [],
    source: sources,
  };
  return (
    <search className="toolbar">
      <label className="choice search">
        Search
        <input
          type="search"
          placeholder="Words in a job's name"
          value={view.get("q") ?? ""}
          onChange={({ target }) => changeView({ q: target.value })}
        />
      </label>
      {Object.entries(menus).map(([name, values]) => (
        <Choice
          key={name}
          label={humanise(name)}
          none="Any"
          options={named(values)}
          value={view.get(name) ?? ""}
          onChange={(value) => changeView({ [name]: value })}
        />
      ))}
      {labels.map((label) => (
        <button
          key={label}
          type="button"
          aria-label={`Stop filtering by ${label}`}
          onClick={() => changeView({ label: labels.filter((other) => other !== label) })}
        >
          {label} <X />
        </button>
      ))}
    </search>
  );
}

function FirstVisit() {
  return (
    <Card title="No jobs yet">
      <p>
        A job runs a workload on a model of a machine, and says how long it took and why. Open an example, or{" "}
        <Link to="/new">describe your own</Link>.
      </p>
      <Examples />
    </Card>
  );
}
