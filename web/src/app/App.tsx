import { MutationCache, QueryCache, QueryClient, QueryClientProvider } from "@tanstack/react-query";
import { HashRouter, Link, Route, Routes } from "react-router";
import { callerKey } from "../api/caller";
import { isTransient, needsToken } from "../api/client";
import { CheckPage } from "../check/CheckPage";
import { BuyPage } from "../choose/BuyPage";
import { BaselinesPage } from "../compare/BaselinesPage";
import { ComparePage } from "../compare/ComparePage";
import { TrendPage } from "../compare/TrendPage";
import { NewJobPage } from "../form/NewJobPage";
import { ExamplesPage } from "../home/ExamplesPage";
import { HomePage } from "../home/HomePage";
import { JobPage } from "../jobs/JobPage";
import { JobsPage } from "../jobs/JobsPage";
import { EditorPage } from "../machines/EditorPage";
import { MachinePage } from "../machines/MachinePage";
import { MachinesPage } from "../machines/MachinesPage";
import { Page } from "../ui/Page";
import { Shell } from "./Shell";

/** A token may be revoked while a page is open. Asking again who the caller is then brings up the sign-in. */
function onError(error: Error) {
  if (needsToken(error) && queries.getQueryState(callerKey)?.status === "success") {
    queries.refetchQueries({ queryKey: callerKey }, { cancelRefetch: false });
  }
}

const queries: QueryClient = new QueryClient({
  queryCache: new QueryCache({ onError }),
  mutationCache: new MutationCache({ onError }),
  defaultOptions: {
    // The server is often on this machine, so the browser's idea of being offline says nothing about it.
    queries: { networkMode: "always", retry: (failures, error) => failures < 2 && isTransient(error) },
    mutations: { networkMode: "always" },
  },
});

export function App() {
  return (
    <QueryClientProvider client={queries}>
      {/* Controls are bound to the URL, and would lag behind the keyboard in a transition. */}
      <HashRouter useTransitions={false}>
        <Routes>
          <Route element={<Shell />}>
            <Route index element={<HomePage />} />
            <Route path="jobs" element={<JobsPage />} />
            <Route path="jobs/:id" element={<JobPage />} />
            <Route path="new" element={<NewJobPage />} />
            <Route path="compare" element={<ComparePage />} />
            <Route path="trend" element={<TrendPage />} />
            <Route path="baselines" element={<BaselinesPage />} />
            <Route path="buy" element={<BuyPage />} />
            <Route path="examples" element={<ExamplesPage />} />
            <Route path="check" element={<CheckPage />} />
            <Route path="machines" element={<MachinesPage />} />
            <Route path="machines/:name" element={<MachinePage />} />
            <Route path="machines/:name/edit" element={<EditorPage />} />
            <Route path="*" element={<NoSuchPage />} />
          </Route>
        </Routes>
      </HashRouter>
    </QueryClientProvider>
  );
}

function NoSuchPage() {
  return (
    <Page title="No such page">
      <p>
        Check the address, or go to the <Link to="/jobs">list of runs</Link>.
      </p>
    </Page>
  );
}
