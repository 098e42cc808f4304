import type { JSX } from "preact";
import type { Repeat } from "../../../model/repeat";
import { api } from "../../core/api";
import { useQuery, useTitle } from "../../core/router";
import { BackLink, Heading } from "../../parts/layout";
import { Await } from "../../parts/states";
import { withList } from "../start/option-values";
import { checkRepeat, listFor, useRepeat } from "../start/repeat";
import { readProject } from "./changes";
import { showSaved } from "./last-save";
import { ProjectForm, type Typed } from "./project-form";

async function create(repeat: Repeat | undefined, { data, options, urls: typedUrls, warnings }: Typed): Promise<void> {
  const project = readProject(data);
  const urls = listFor(repeat, data, typedUrls);
  if (repeat) await checkRepeat(repeat, data, { ...options, url: project.url }, urls);
  if (!project.url && !urls.length) throw new Error("Type the site's address, such as example.com, or give a list.");
  showSaved(await api.call("POST /api/projects", { body: { ...project, options: withList(options, urls) } }), warnings);
}

export function NewProject(): JSX.Element {
  useTitle("New project");
  const [{ from }] = useQuery();
  const earlier = useRepeat(from);
  const form = (repeat?: Repeat): JSX.Element => (
    <ProjectForm repeat={repeat} onSave={(typed) => create(repeat, typed)} />
  );
  return (
    <div class="narrow">
      <Heading title="New project" above={<BackLink href="/projects">Projects</BackLink>} />
      {from ? <Await of={earlier}>{form}</Await> : form()}
    </div>
  );
}
