import type { JSX } from "preact";
import { PROJECT_DEFAULTS, PROJECT_LIMITS, type Project } from "../../../model/projects";
import type { Repeat } from "../../../model/repeat";
import { counted } from "../../../model/wording";
import { type OptionSchemas, useOptionSchemas } from "../../core/option-schemas";
import { Check, Field, Form } from "../../parts/form";
import { Card } from "../../parts/layout";
import { Await } from "../../parts/states";
import { OptionFields } from "../start/option-fields";
import { type Options, readOptions } from "../start/option-values";
import { lacksList, missingOptions, RepeatFields } from "../start/repeat";
import { readUrls, UrlListFields } from "../start/url-list";
import { removalBox } from "./changes";
import { ScheduleFields } from "./schedule";

/** What the form holds when it is sent. */
export interface Typed {
  data: FormData;
  schemas: OptionSchemas;
  options: Options;
  urls: string[];
  /** About the lines of the list that were left out. */
  warnings: string[];
}

interface Props {
  /** Absent for a new project. */
  project?: Project;
  /** The crawl that a new project starts from. */
  repeat?: Repeat;
  onSave(typed: Typed): Promise<void>;
}

/** A checkbox for removing each saved value that the form cannot show, such as a password. */
function SavedSecrets({ project: { credentials, listedUrls } }: { project: Project }): JSX.Element | null {
  const boxes = [
    ...(credentials.auth ? [[removalBox("auth"), "the password"]] : []),
    ...(credentials.proxy ? [[removalBox("proxy"), "the proxy"]] : []),
    ...credentials.headers.map((name) => [removalBox("headers", name), `the header ${name}`]),
    ...credentials.cookies.map((name) => [removalBox("cookies", name), `the cookie ${name}`]),
    ...(listedUrls ? [["clearList", `the list of ${counted(listedUrls, "URL")}`]] : []),
  ];
  if (!boxes.length) return null;
  return (
    <Card title="Saved, and never shown">
      <p class="soft">
        A header or a cookie that you type above is added to these, or replaces the one of its name. A new password or
        list replaces the saved one.
      </p>
      <div class="fields">
        {boxes.map(([name, what]) => (
          <Check key={name} name={name!} label={`Remove ${what}`} />
        ))}
      </div>
    </Card>
  );
}

function AlertFields({ project }: { project?: Project }): JSX.Element {
  const webhook = project?.webhook;
  return (
    <Card title="Alerts">
      <p class="soft">
        A run raises an alert when it fails or lands on another host, a page is removed or stops being indexable, a high
        or critical finding is new, or the score falls.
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

export function ProjectForm({ project, repeat, onSave }: Props): JSX.Element {
  const values: Options = project ? { ...project.options, url: project.url } : { ...repeat?.options };
  const save = async (schemas: OptionSchemas, data: FormData): Promise<void> =>
    onSave({ data, schemas, options: readOptions(schemas, data), ...(await readUrls(data)) });
  return (
    <Await of={useOptionSchemas()}>
      {(schemas) => (
        <Form
          guardsEdits
          submit={project ? "Save the changes" : "Create the project"}
          onSubmit={(data) => save(schemas, data)}
        >
          {repeat && <RepeatFields repeat={repeat} />}
          <Card title="Site">
            <div class="fields">
              <Field label="Address" hint="Leave it empty to crawl only a list">
                {(ties) => (
                  <input
                    {...ties}
                    name="url"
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
            <OptionFields schemas={schemas} values={values} open={missingOptions(repeat)} />
            <UrlListFields isOpen={lacksList(repeat)} />
          </Card>
          {project && <SavedSecrets project={project} />}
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
