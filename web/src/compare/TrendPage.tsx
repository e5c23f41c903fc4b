import { Link } from "react-router";
import { useCatalogue } from "../api/catalogue";
import { useBaselines } from "../api/comparisons";
import { useLabels, useRecentJobs } from "../api/jobs";
import type { Job } from "../api/types";
import { schemaOfPath } from "../schema/kinds";
import { parseLabels } from "../text/labels";
import { count } from "../text/words";
import { Choice, Entry, named } from "../ui/Choice";
import { useSettled, useView } from "../ui/hooks";
import { Card, Page } from "../ui/Page";
import { Empty, Loaded } from "../ui/states";
import { seriesOf } from "./series";
import { Trend } from "./Trend";

/** One comparison takes about this many jobs. */
const limit = 100;

export function TrendPage() {
  const [view, changeView] = useView();
  const typed = useSettled(view.get("label") ?? "");
  const labels = useLabels();
  const shared = labels.data?.filter(({ jobs }) => jobs > 1) ?? [];
  const known =
    shared.find(({ label }) => label === typed) ?? shared.find(({ label }) => label.endsWith(`:${typed.trim()}`));
  const baselines = useBaselines().data ?? [];
  return (
    <Page title="Trend">
      <p className="lede">
        One metric over the last {limit} runs of each workload under a label, such as a nightly benchmark's.
      </p>
      <div className="toolbar">
        <Entry
          label="Label"
          className="search"
          placeholder="key:value"
          list="labels"
          value={view.get("label") ?? ""}
          onChange={(text) => changeView({ label: text, metric: undefined, workload: undefined })}
        />
        <datalist id="labels">
          {shared.map(({ label }) => (
            <option key={label} value={label} />
          ))}
        </datalist>
        {baselines.length > 0 && (
          <Choice
            label="Against"
            none="The run before"
            value={view.get("baseline") ?? ""}
            options={named(baselines.map(({ name }) => name))}
            onChange={(baseline) => changeView({ baseline })}
          />
        )}
      </div>
      {typed.trim() ? (
        <Labelled labels={known ? [known.label] : parseLabels(typed)} />
      ) : (
        <Loaded query={labels} what="the labels">
          {() => (
            <Card title="Labels that runs share">
              <div className="row">
                {shared.map(({ label, jobs }) => (
                  <Link key={label} className="button" to={`/trend?${new URLSearchParams({ label })}`}>
                    {label} <span className="hint">{count(jobs, "run")}</span>
                  </Link>
                ))}
                {shared.length === 0 && <p>None yet. Give two runs the same label, and it will appear here.</p>}
              </div>
            </Card>
          )}
        </Loaded>
      )}
    </Page>
  );
}

function Labelled({ labels }: { labels: string[] }) {
  const query = useRecentJobs({ state: "succeeded", limit: 1000, label: labels });
  return (
    <Loaded query={query} what="the runs">
      {(jobs) =>
        jobs.length > 1 ? (
          <Workloads label={labels.join(", ")} jobs={jobs} />
        ) : (
          <Empty title={jobs.length === 0 ? "No finished run has this label" : "Only one finished run has this label"}>
            A trend needs two. Give the label to a <Link to="/new">new job</Link> or an imported log, or{" "}
            <Link to="/trend">choose another</Link>.
          </Empty>
        )
      }
    </Loaded>
  );
}

/** More than this would make a long page, so the others wait in a menu. */
const shownAtOnce = 4;

function Workloads({ label, jobs }: { label: string; jobs: Job[] }) {
  const [view, changeView] = useView();
  return (
    <Loaded query={useCatalogue()} what="the job kinds">
      {(catalogue) => {
        const all = seriesOf(jobs, (kind, path) => schemaOfPath(catalogue, kind, path).default);
        const followed = all.filter(({ runs }) => runs.length > 1);
        const chosen = followed.filter(({ title }) => title === view.get("workload"));
        const alone = all.filter(({ runs }) => runs.length === 1).flatMap(({ runs }) => runs);
        return (
          <>
            {followed.length > 1 && (
              <div className="toolbar roomy">
                <Choice
                  label="Workload"
                  none={followed.length > shownAtOnce ? `The ${shownAtOnce} with the most runs` : "All"}
                  value={view.get("workload") ?? ""}
                  options={named([...new Set(followed.map(({ title }) => title))])}
                  onChange={(workload) => changeView({ workload, metric: undefined })}
                />
              </div>
            )}
            {(chosen.length > 0 ? chosen : followed.slice(0, shownAtOnce)).map(({ key, title, runs }) => (
              <Trend key={key} label={label} workload={all.length > 1 ? title : undefined} runs={runs.slice(-limit)} />
            ))}
            {alone.length > 0 && (
              <Card title="Workloads that have run only once">
                <ul className="plain">
                  {alone.map(({ id, name }) => (
                    <li key={id}>
                      <Link to={`/jobs/${id}`}>{name}</Link>
                    </li>
                  ))}
                </ul>
              </Card>
            )}
          </>
        );
      }}
    </Loaded>
  );
}
