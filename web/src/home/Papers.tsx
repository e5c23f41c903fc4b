import { Play } from "lucide-react";
import { Link } from "react-router";
import { useMayWrite } from "../api/caller";
import { useRun } from "../jobs/useRun";
import { Card } from "../ui/Page";
import { Failed } from "../ui/states";

const papers = [
  { paper: "hascoet", authors: "Hascoët et al.", question: "What does fusing vision kernels gain on a manycore?" },
  { paper: "ammendola", authors: "Ammendola et al.", question: "When does a card that reads GPU memory beat staging?" },
  { paper: "neuwirth", authors: "Neuwirth et al.", question: "Do accelerators on a network need their hosts?" },
  { paper: "gao", authors: "Gao et al.", question: "What does a reduction in hardware save?" },
  { paper: "tarakji", authors: "Tarakji et al.", question: "How differently do devices run one OpenCL kernel?" },
];

export function Papers() {
  const run = useRun();
  const mayWrite = useMayWrite();
  return (
    <Card title="Five papers, in simulation">
      <p className="hint">Each study is after the design of a paper, as far as its abstract gives it.</p>
      <ul className="gallery papers">
        {papers.map(({ paper, authors, question }) => (
          <li key={paper}>
            <strong>{authors}</strong>
            <p>{question}</p>
            <div className="heading">
              <Link
                to={`/examples?${new URLSearchParams({ paper: authors })}`}
                aria-label={`Examples after ${authors}`}
              >
                Examples
              </Link>
              {mayWrite && (
                <button
                  type="button"
                  className="small"
                  aria-label={`Run the study after ${authors}`}
                  disabled={run.isPending}
                  onClick={() => run.mutate({ name: `A study after ${authors}`, kind: "study", spec: { paper } })}
                >
                  <Play /> Run the study
                </button>
              )}
            </div>
          </li>
        ))}
      </ul>
      {run.error && <Failed title="The study was not started" error={run.error} />}
    </Card>
  );
}
