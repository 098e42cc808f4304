import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { lossesIn } from "../../../model/confirmation";
import type { Mode } from "../../../model/options";
import type { Project, ProjectChange } from "../../../model/projects";
import { api, isProblem } from "../../core/api";
import { refresh, useLoad } from "../../core/load";
import { navigate } from "../../core/router";
import { Button } from "../../parts/button";
import { Confirm } from "../../parts/dialog";
import { Card } from "../../parts/layout";
import { Await } from "../../parts/states";
import { withList } from "../start/option-values";
import { changesTo } from "./changes";
import { showSaved } from "./last-save";
import { ProjectForm, type Typed } from "./project-form";

function changeOf(project: Project, { data, schemas, options, urls }: Typed): ProjectChange {
  const change = changesTo(project, schemas, options, data);
  const hasAddress = String(data.get("url")).trim() !== "";
  if (!hasAddress && !urls.length) throw new Error("Type the site's address, such as example.com, or give a list.");
  // A project whose list is removed goes back to crawling its site.
  if (!urls.length && data.has("clearList") && options.mode === "list")
    return { ...change, options: { ...change.options, mode: null } };
  if (!urls.length) return change;
  const mode = withList(hasAddress ? options : {}, urls).mode as Mode;
  return { ...change, options: { ...change.options, urls, mode, ...(!hasAddress && { url: urls[0] }) } };
}

function SettingsForm(props: { project: Project }): JSX.Element {
  // Changes are measured from what the fields were filled in with, even if the project is loaded again meanwhile.
  const [project] = useState(props.project);
  const [question, setQuestion] = useState<{ losses: string; goAhead(): Promise<void> } | null>(null);
  async function save(typed: Typed): Promise<void> {
    const send = async (confirm: boolean): Promise<void> => {
      const body = { ...changeOf(project, typed), confirm };
      showSaved(await api.call("PATCH /api/projects/:id", { id: project.id, body }), typed.warnings);
    };
    await send(false).catch((error: Error) => {
      if (!isProblem(error, "unconfirmed")) throw error;
      setQuestion({ losses: lossesIn(error), goAhead: () => send(true) });
    });
  }
  return (
    <>
      <ProjectForm project={project} onSave={save} />
      {question && (
        <Confirm
          title="Save these changes?"
          verb="Save anyway"
          onConfirm={question.goAhead}
          onClose={() => setQuestion(null)}
        >
          {question.losses}
        </Confirm>
      )}
    </>
  );
}

export function Settings({ project }: { project: Project }): JSX.Element {
  const [isDeleting, setDeleting] = useState(false);
  const { id } = project;
  // The form is filled in once, so it must start from what is saved now and never from an earlier answer.
  const [visit] = useState(Math.random);
  const fresh = useLoad(`settings ${visit}`, (signal) => api.call("GET /api/projects/:id", { id, signal }));
  async function remove(): Promise<void> {
    await api.call("DELETE /api/projects/:id", { id });
    navigate("/projects");
    refresh();
  }
  return (
    <div class="stack reading">
      <Await of={fresh}>{({ project: saved }) => <SettingsForm project={saved} />}</Await>
      <Card
        title="Delete the project"
        aside={
          <Button isSmall icon="trash" onClick={() => setDeleting(true)}>
            Delete
          </Button>
        }
      >
        <p class="soft">Its runs, its alerts and its dictionary go with it.</p>
      </Card>
      {isDeleting && (
        <Confirm
          title={`Delete ${project.name}?`}
          verb="Delete the project"
          onConfirm={remove}
          onClose={() => setDeleting(false)}
        >
          Its runs, its alerts and its dictionary are removed for good.
        </Confirm>
      )}
    </div>
  );
}
