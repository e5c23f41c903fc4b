import { useQuery } from "@tanstack/react-query";
import { Link } from "react-router";
import { useMayWrite } from "../api/caller";
import { useBaselines, useRemoveBaseline } from "../api/comparisons";
import { jobQuery } from "../api/jobs";
import { formatInstant } from "../text/words";
import { Page, Scroll } from "../ui/Page";
import { Empty, Failed, Loaded } from "../ui/states";

export function BaselinesPage() {
  return (
    <Page title="Baselines">
      <p className="lede">Comparisons and CI gates name these runs. A run cannot be deleted while it is a baseline.</p>
      <Loaded query={useBaselines()} what="the baselines">
        {(baselines) =>
          baselines.length === 0 ? (
            <Empty title="No baselines">
              Open one of the <Link to="/jobs">runs</Link>, and choose Make a baseline.
            </Empty>
          ) : (
            <div className="card">
              <Scroll label="Table of baselines">
                <table>
                  <thead>
                    <tr>
                      {["Name", "Run", "Owner", "Set", "Actions"].map((heading) => (
                        <th key={heading}>{heading}</th>
                      ))}
                    </tr>
                  </thead>
                  <tbody>
                    {baselines.map((baseline) => (
                      <Row key={baseline.name} {...baseline} />
                    ))}
                  </tbody>
                </table>
              </Scroll>
            </div>
          )
        }
      </Loaded>
    </Page>
  );
}

function Row({ name, job, owner, updatedAt }: { name: string; job: string; owner: string; updatedAt: string }) {
  const removal = useRemoveBaseline();
  const title = useQuery(jobQuery(job)).data?.name;
  return (
    <tr>
      <td>{name}</td>
      <td className="words">
        <Link to={`/jobs/${job}`}>{title || job}</Link>
      </td>
      <td>{owner}</td>
      <td>{formatInstant(updatedAt)}</td>
      <td className="value">
        {useMayWrite(owner) && (
          <button
            type="button"
            className="small"
            aria-label={`Remove ${name}`}
            disabled={removal.isPending}
            onClick={() => removal.mutate(name)}
          >
            Remove
          </button>
        )}
        {removal.error && <Failed title="It was not removed" error={removal.error} />}
      </td>
    </tr>
  );
}
