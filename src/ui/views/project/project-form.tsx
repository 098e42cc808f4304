import type { JSX } from "preact";
import {
  PROJECT_DEFAULTS,
  PROJECT_LIMITS,
  type Project,
  type ProjectChange,
  type SavedProject,
} from "../../../model/projects";
import { counted } from "../../../model/wording";
import { Check, Field, Form, textOf } from "../../parts/form";
import { Card } from "../../parts/layout";
import { Await } from "../../parts/states";
import { OptionFields, useOptionSchemas } from "../start/option-fields";
import { isDefault, type OptionSchemas, type Options, readOptions } from "../start/option-values";
import { readUrls, UrlListFields } from "../start/url-list";
import { readSchedule, ScheduleFields } from "./schedule";

interface Props {
  /** Absent for a new project, which may start from a crawl's options. */
  project?: Project;
  values: Options;
  onSave(change: ProjectChange): Promise<SavedProject>;
  onSaved(saved: SavedProject): void;
}

/** Only what was changed is sent: saved credentials are never shown, so their empty fields must not clear them. */
function optionChanges(schemas: OptionSchemas, saved: Options, data: FormData): Options {
  const typed = readOptions(schemas, data);
  const changes: Options = data.has("clearCredentials") ? { auth: null, headers: null, cookies: null } : {};
  for (const [name, schema] of Object.entries(schemas)) {
    const before = isDefault(schema, saved[name]) ? undefined : saved[name];
    if (schema.group && JSON.stringify(before) !== JSON.stringify(typed[name])) changes[name] = typed[name] ?? null;
  }
  return data.has("clearList") ? { ...changes, urls: null } : changes;
}

function SavedSecrets({ project: { credentials, listedUrls } }: { project: Project }): JSX.Element | null {
  const kept = [...(credentials.auth ? ["basic authentication"] : []), ...credentials.headers, ...credentials.cookies];
  if (!kept.length && !listedUrls) return null;
  return (
    <div class="row fields">
      {kept.length > 0 && (
        <Check
          name="clearCredentials"
          label="Remove the saved credentials"
          hint={`Saved, and never shown: ${kept.join(", ")}`}
        />
      )}
      {listedUrls > 0 && (
        <Check
          name="clearList"
          label="Remove the saved list"
          hint={`It has ${counted(listedUrls, "URL")}. A new list replaces it`}
        />
      )}
    </div>
  );
}

function AlertFields({ project }: { project?: Project }): JSX.Element {
  const webhook = project?.webhook;
  return (
    <Card title="Alerts">
      <p class="soft">
        A run raises an alert when it fails, a page stops being indexable, a high or critical finding is new, or the
        score falls.
      </p>
      <div class="fields">
        <Field
          label="Webhook"
          hint={
            webhook
              ? `Alerts go to ${webhook.origin}. A new URL replaces it`
              : "A URL to post alerts to, such as Slack's"
          }
        >
          {(ties) => <input {...ties} name="webhook" type="url" autocomplete="off" placeholder="https://" />}
        </Field>
        <Field label="Score drop" hint="The fall, in points, that raises an alert; 0 is never">
          {(ties) => (
            <input
              {...ties}
              name="scoreDrop"
              type="number"
              step="any"
              required
              min={0}
              max={100}
              defaultValue={String(project?.scoreDrop ?? PROJECT_DEFAULTS.scoreDrop)}
            />
          )}
        </Field>
        {webhook && <Check name="clearWebhook" label="Remove the webhook" />}
      </div>
    </Card>
  );
}

export function ProjectForm({ project, values, onSave, onSaved }: Props): JSX.Element {
  async function save(schemas: OptionSchemas, data: FormData): Promise<void> {
    const { urls, warnings } = await readUrls(data);
    const saved = await onSave({
      url: textOf(data, "url"),
      name: textOf(data, "name") || undefined,
      options: { ...optionChanges(schemas, project ? values : {}, data), ...(urls.length && { urls }) },
      schedule: readSchedule(data),
      keepRuns: Number(textOf(data, "keepRuns")),
      scoreDrop: Number(textOf(data, "scoreDrop")),
      webhook: textOf(data, "webhook") || (data.has("clearWebhook") ? null : undefined),
      ...(project && { pagesFrozen: data.has("pagesFrozen"), dictionaryFrozen: data.has("dictionaryFrozen") }),
    });
    onSaved({ ...saved, notices: [...warnings, ...saved.notices] });
  }
  return (
    <Await of={useOptionSchemas()}>
      {(schemas) => (
        <Form submit={project ? "Save the changes" : "Create the project"} onSubmit={(data) => save(schemas, data)}>
          <Card title="Site">
            <div class="fields">
              <Field label="Address">
                {(ties) => (
                  <input
                    {...ties}
                    name="url"
                    required
                    inputMode="url"
                    autocapitalize="off"
                    placeholder="example.com"
                    defaultValue={values.url as string}
                  />
                )}
              </Field>
              <Field label="Name" hint="The host, unless you give one">
                {(ties) => <input {...ties} name="name" autocomplete="off" defaultValue={project?.name} />}
              </Field>
              <Field label="Runs to keep" hint="Older ones are deleted">
                {(ties) => (
                  <input
                    {...ties}
                    name="keepRuns"
                    type="number"
                    required
                    min={1}
                    max={PROJECT_LIMITS.keepRuns}
                    defaultValue={String(project?.keepRuns ?? PROJECT_DEFAULTS.keepRuns)}
                  />
                )}
              </Field>
            </div>
          </Card>
          <Card title="Schedule">
            <ScheduleFields schedule={project?.schedule ?? null} />
          </Card>
          <AlertFields project={project} />
          <Card isFlush title="Crawl options">
            <OptionFields schemas={schemas} values={values} />
            <UrlListFields />
            {project && <SavedSecrets project={project} />}
          </Card>
          {project && (
            <Card title="Freezing">
              <div class="fields">
                <Check
                  name="pagesFrozen"
                  label="Freeze the page list"
                  hint="Runs fetch no page that is not on it"
                  isOn={project.pagesFrozen}
                />
                <Check
                  name="dictionaryFrozen"
                  label="Freeze the dictionary"
                  hint="Scans report new text but do not store it"
                  isOn={project.dictionaryFrozen}
                />
              </div>
            </Card>
          )}
        </Form>
      )}
    </Await>
  );
}
