import { useEffect, useEffectEvent, useRef, useState } from "react";
import { Link } from "react-router";
import { useCatalogue, useMachines } from "../api/catalogue";
import { useSettled, useView } from "../ui/hooks";
import { Page } from "../ui/Page";
import { Loaded, Notice } from "../ui/states";
import { type Draft, parseRequest, toDraft, toRequest } from "./draft";
import { JobForm } from "./JobForm";

export function NewJobPage() {
  const catalogue = useCatalogue();
  const machines = useMachines();
  const { draft, setDraft, opened } = useDraftInUrl();
  return (
    <Page title="New job">
      {opened && !parseRequest(opened) && (
        <Notice tone="warning">The request in this link is damaged, perhaps cut short. The form starts empty.</Notice>
      )}
      {!opened && (
        <p className="lede">
          Describe a workload and a machine, or start from an <Link to="/examples">example study</Link>.
        </p>
      )}
      <Loaded query={catalogue} what="the job kinds">
        {(catalogue) => (
          <Loaded query={machines} what="the machines">
            {(machines) => (
              <JobForm key={opened} catalogue={catalogue} machines={machines} draft={draft} onChange={setDraft} />
            )}
          </Loaded>
        )}
      </Loaded>
    </Page>
  );
}

function draftFrom(text: string): Draft {
  return toDraft(parseRequest(text) ?? {});
}

/** The draft follows a link that is opened, and the URL follows the draft once typing pauses. */
function useDraftInUrl() {
  const [view, changeView] = useView();
  const inUrl = view.get("request") ?? "";
  const [opened, setOpened] = useState(inUrl);
  const [edited, setEdited] = useState<Draft>();
  const written = useRef(inUrl);

  useEffect(() => {
    if (inUrl === written.current) return;
    written.current = inUrl;
    setOpened(inUrl);
    setEdited(undefined);
  }, [inUrl]);

  const settled = useSettled(edited ? JSON.stringify(toRequest(edited)) : "");
  const write = useEffectEvent((request: string) => {
    written.current = request;
    changeView({ request });
  });
  useEffect(() => {
    if (settled) write(settled);
  }, [settled]);

  return { draft: edited ?? draftFrom(opened), setDraft: setEdited, opened };
}
