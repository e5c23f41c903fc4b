import { QueryClient, QueryClientProvider } from "@tanstack/react-query";
import { HashRouter, Link, Navigate, Route, Routes } from "react-router";
import { isTransient } from "../api/client";
import { NewJobPage } from "../form/NewJobPage";
import { JobPage } from "../jobs/JobPage";
import { JobsPage } from "../jobs/JobsPage";
import { Page } from "../ui/Page";
import { Shell } from "./Shell";

const queries = new QueryClient({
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
            <Route index element={<Navigate to="/jobs" replace />} />
            <Route path="jobs" element={<JobsPage />} />
            <Route path="jobs/:id" element={<JobPage />} />
            <Route path="new" element={<NewJobPage />} />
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
        Check the address, or go to the <Link to="/jobs">list of jobs</Link>.
      </p>
    </Page>
  );
}
