import { Link } from "react-router";
import { useMayWrite } from "../api/caller";
import { Card, Page } from "../ui/Page";
import { Gallery } from "./Gallery";
import { LogBox } from "./LogBox";

export function HomePage() {
  const mayWrite = useMayWrite();
  return (
    <Page title="Benchmark hardware that you don't have">
      <p className="lede">
        And find out whether the hardware that you do have is as fast as it should be. Dryrack simulates MPI and NCCL
        collectives, GPU transfers, OpenVX pipelines and OpenCL kernels, and says why each number came out as it did.
      </p>
      <div className="split">
        {mayWrite ? (
          <LogBox />
        ) : (
          <Card title="Is my machine as fast as it should be?">
            Importing a log needs a token with the role of user.
          </Card>
        )}
        <Card title="What if?">
          <ul className="plain ways">
            <li>
              <Link to="/new">Simulate a workload</Link> and sweep its size, its algorithm or the hardware.
            </li>
            <li>
              <Link to="/compare">Compare runs</Link>: two fabrics, three algorithms, or a simulation and a measurement.
            </li>
            <li>
              <Link to="/trend">Follow a trend</Link> over the runs that share a label.
            </li>
            <li>
              <Link to="/machines">Browse the machines</Link>, see where each value comes from, and save your own.
            </li>
          </ul>
        </Card>
      </div>
      <Gallery />
    </Page>
  );
}
