import { Link } from "react-router";
import { useRecentJobs } from "../api/jobs";
import { Entry } from "../ui/Choice";
import { useSettled, useView } from "../ui/hooks";
import { Card, Page } from "../ui/Page";
import { Empty, Loaded } from "../ui/states";
import { Trend } from "./Trend";

/** One comparison takes about this many jobs. */
const limit = 100;

export function TrendPage() {
  const [view, changeView] = useView();
  const label = useSettled(view.get("label") ?? "");
  const chosen = label.includes(":");
  const query = useRecentJobs({ state: "succeeded", limit, label: chosen ? [label] : undefined });
  return (
    <Page title="Trend">
      <p className="lede">One metric over the last {limit} runs that share a label, such as a nightly benchmark's.</p>
      <div className="toolbar">
        <Entry
          label="Label"
          className="search"
          placeholder="key:value"
          value={view.get("label") ?? ""}
          onChange={(text) => changeView({ label: text, metric: undefined })}
        />
      </div>
      <Loaded query={query} what="the runs">
        {(jobs) => {
          if (!chosen)
            return (
              <RecentLabels labels={jobs.flatMap((job) => Object.entries(job.labels).map((pair) => pair.join(":")))} />
            );
          if (jobs.length > 1) return <Trend label={label} newestFirst={jobs.map(({ id }) => id)} />;
          return (
            <Empty
              title={jobs.length === 0 ? "No finished run has this label" : "Only one finished run has this label"}
            >
              A trend needs two. Give the label to a <Link to="/new">new job</Link> or an imported log, or{" "}
              <Link to="/trend">choose another</Link>.
            </Empty>
          );
        }}
      </Loaded>
    </Page>
  );
}

function RecentLabels({ labels }: { labels: string[] }) {
  const repeated = [...new Set(labels.filter((label, i) => labels.indexOf(label) < i))].sort();
  return (
    <Card title="Labels that recent runs share">
      <div className="row">
        {repeated.map((label) => (
          <Link key={label} className="button" to={`/trend?${new URLSearchParams({ label })}`}>
            {label}
          </Link>
        ))}
        {repeated.length === 0 && <p>None yet. Give two runs the same label, and it will appear here.</p>}
      </div>
    </Card>
  );
}
