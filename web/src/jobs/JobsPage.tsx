import { ChartLine, Flag, Plus, X } from "lucide-react";
import { Link } from "react-router";
import { useMayWrite } from "../api/caller";
import { useCatalogue, useMachines } from "../api/catalogue";
import { useJobs, useLabels } from "../api/jobs";
import type { JobFilter } from "../api/types";
import { humanise } from "../text/words";
import { Choice, Entry, named } from "../ui/Choice";
import { listIn, useSettled, useView } from "../ui/hooks";
import { Card, Page } from "../ui/Page";
import { Empty, Loaded } from "../ui/states";
import { sources, stateIcons } from "./badges";
import { JobTable } from "./JobTable";
import { Selection } from "./Selection";

export function JobsPage() {
  const [view, changeView] = useView();
  const ticked = listIn(view, "ticked");
  const setTicked = (ids: string[]) => changeView({ ticked: ids.join(",") });
  // Apart from the ticks, the page's URL has the same parameters as the route that lists jobs.
  const filters = new URLSearchParams([...view].filter(([name]) => name !== "ticked"));
  const settled = new URLSearchParams(useSettled(filters.toString()));
  const query = useJobs({ ...Object.fromEntries(settled), label: settled.getAll("label") } as JobFilter);
  const jobs = query.data?.pages.flatMap((page) => page.items) ?? [];
  const newJob = useMayWrite() && (
    <Link className="button primary" to="/new">
      <Plus /> New job
    </Link>
  );

  return (
    <Page
      title="Runs"
      actions={
        <>
          <Link className="button" to="/baselines">
            <Flag /> Baselines
          </Link>
          {newJob}
        </>
      }
    >
      <Filters />
      <Loaded query={query} what="the runs">
        {() => {
          if (jobs.length > 0) return <JobTable jobs={jobs} filters={view} ticked={ticked} onTick={setTicked} />;
          if (settled.size === 0 && !query.isPlaceholderData) return <FirstVisit />;
          return (
            <Empty title="No run matches">
              Try other words, or <Link to="/jobs">show all runs</Link>.
            </Empty>
          );
        }}
      </Loaded>
      {query.hasNextPage && (
        <button type="button" disabled={query.isFetchingNextPage} onClick={() => query.fetchNextPage()}>
          Show older runs
        </button>
      )}
      <Selection ticked={ticked} jobs={jobs} onClear={() => setTicked([])} />
    </Page>
  );
}

function Filters() {
  const [view, changeView] = useView();
  const labels = view.getAll("label");
  const known = useLabels().data?.map(({ label }) => label) ?? [];
  const menus = {
    state: Object.keys(stateIcons),
    kind: useCatalogue().data?.kinds.map(({ name }) => name) ?? [],
    machine: useMachines().data?.map(({ name }) => name) ?? [],
    source: sources,
  };
  return (
    <search className="toolbar">
      <Entry
        label="Search"
        className="search"
        type="search"
        placeholder="Words in a run's name or description"
        value={view.get("q") ?? ""}
        onChange={(q) => changeView({ q })}
      />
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
      <Choice
        label="Label"
        none="Choose…"
        value=""
        options={named(known.filter((label) => !labels.includes(label)))}
        onChange={(label) => changeView({ label: [...labels, label] })}
      />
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
      {labels.length === 1 && (
        <Link className="button" to={`/trend?${new URLSearchParams({ label: String(labels) })}`}>
          <ChartLine /> Trend
        </Link>
      )}
    </search>
  );
}

function FirstVisit() {
  return (
    <Card title="No runs yet">
      <p>
        A job runs a workload on a model of a machine, and says how long it took and why. Run an{" "}
        <Link to="/examples">example study</Link>, or <Link to="/new">describe your own</Link>.
      </p>
    </Card>
  );
}
