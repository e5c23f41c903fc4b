import { Pencil, Play } from "lucide-react";
import { Link } from "react-router";
import { useMayWrite } from "../api/caller";
import { useExamples } from "../api/catalogue";
import type { RequestOutline } from "../api/types";
import { formLink } from "../form/draft";
import { useRun } from "../jobs/useRun";
import { sentence } from "../text/words";
import { Choice, named } from "../ui/Choice";
import { useView } from "../ui/hooks";
import { Page } from "../ui/Page";
import { Empty, Failed, Loaded } from "../ui/states";

interface Example {
  id: string;
  request: RequestOutline;
}

const facets: Record<string, (example: Example) => string | undefined> = {
  kind: ({ request }) => request.kind,
  topic: ({ request }) => request.labels?.topic,
  paper: ({ request }) => request.labels?.paper,
};

/** One example of each paper, and then the rest. */
function papersFirst(examples: Example[]): Example[] {
  const papers = examples.map(({ request }) => request.labels?.paper);
  const leads = examples.filter((_, i) => papers[i] && papers.indexOf(papers[i]) === i);
  return [...new Set([...leads, ...examples])];
}

export function ExamplesPage() {
  const query = useExamples();
  const [view, changeView] = useView();
  const wanted = (example: Example) =>
    Object.entries(facets).every(([name, of]) => !view.has(name) || of(example) === view.get(name));
  const menus = Object.entries(facets).map(([name, of]) => (
    <Choice
      key={name}
      label={sentence(name)}
      none="Any"
      options={named([...new Set(query.data?.flatMap((example) => of(example) ?? []))].sort())}
      value={view.get(name) ?? ""}
      onChange={(value) => changeView({ [name]: value })}
    />
  ));
  return (
    <Page title="Examples">
      <p className="lede">
        Each runs with one click. One that names a paper is after its design, as far as the abstract gives it.
      </p>
      <div className="toolbar">{menus}</div>
      <Loaded query={query} what="the examples">
        {(examples) =>
          examples.some(wanted) ? (
            <ul className="gallery card">
              {papersFirst(examples.filter(wanted)).map((example) => (
                <Study key={example.id} {...example} />
              ))}
            </ul>
          ) : (
            <Empty title="No example matches">Set one of the menus back to Any.</Empty>
          )
        }
      </Loaded>
    </Page>
  );
}

function Study({ id, request }: Example) {
  const run = useRun();
  const mayWrite = useMayWrite();
  const name = request.name ?? id;
  const { topic = request.kind, paper } = request.labels ?? {};
  return (
    <li>
      <strong>{name}</strong>
      <p className="hint">{request.description}</p>
      <div className="heading">
        <div className="row">
          <span className="tag">{topic}</span>
          {paper && <span className="tag paper">{paper}</span>}
        </div>
        <div className="row end grow">
          <Link className="button icon" to={formLink(request)} title="Change it first" aria-label={`Change: ${name}`}>
            <Pencil />
          </Link>
          {mayWrite && (
            <button
              type="button"
              className="small"
              aria-label={`Run: ${name}`}
              disabled={run.isPending}
              onClick={() => run.mutate(request)}
            >
              <Play /> Run
            </button>
          )}
        </div>
      </div>
      {run.error && <Failed title="It was not run" error={run.error} />}
    </li>
  );
}
