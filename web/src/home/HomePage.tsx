import { Link } from "react-router";
import { useMayWrite } from "../api/caller";
import { useExamples } from "../api/catalogue";
import { Card, Page } from "../ui/Page";
import { Diagnose } from "./Diagnose";
import { LogBox } from "./logs/LogBox";
import { Papers } from "./Papers";

export function HomePage() {
  const mayWrite = useMayWrite();
  const examples = useExamples().data;
  const readOnly = <p className="hint">This needs a token with the role of user.</p>;
  return (
    <Page title="Benchmark hardware that you don't have">
      <p className="lede">And find out whether the hardware that you do have is as fast as it should be.</p>
      <div className="journeys">
        <Card title="Is my cluster healthy?">
          <p>Benchmark logs give a verdict, the hosts to look at, the likely cause, and a report.</p>
          {mayWrite ? <LogBox /> : readOnly}
        </Card>
        <Card title="What should I buy?">
          <p>
            Pick a workload and some machines, and give your prices. Get the best for your goal, and what that depends
            on.
          </p>
          <div className="row end">
            <Link className="button" to="/buy">
              Compare offers
            </Link>
          </div>
        </Card>
        <Card title="Why is mine slow?">
          <p>Get its timeline or the cost of each line, and then try it on other hardware.</p>
          {mayWrite ? examples && <Diagnose /> : readOnly}
        </Card>
      </div>
      <Papers />
      <p>
        Or start from one of the <Link to="/examples">{examples?.length} examples</Link>,{" "}
        <Link to="/new">describe a job</Link>, or <Link to="/machines">browse the machines</Link>.
      </p>
    </Page>
  );
}
