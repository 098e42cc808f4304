import type { JSX } from "preact";
import type { CrawlStatus } from "../../../model/api";
import type { Repeat } from "../../../model/repeat";
import { counted } from "../../../model/wording";
import { api } from "../../core/api";
import { Cell } from "../../core/cell";
import { labelOf } from "../../core/labels";
import { refresh } from "../../core/load";
import { type OptionSchemas, useOptionSchemas } from "../../core/option-schemas";
import { inWords } from "../../core/wording";
import { Dialog } from "../../parts/dialog";
import { Field, Form } from "../../parts/form";
import { Await } from "../../parts/states";
import { startNotices } from "../start/begin";
import { readOptions } from "../start/option-values";
import { CredentialFields, credentialsOf, useRepeat } from "../start/repeat";

/** Rises each time that a crawl is continued in this tab. */
export const continuations = new Cell(0);

interface Props {
  crawl: CrawlStatus;
  /** The page limit to suggest; 0 is the user's cap. */
  limit: number;
  onClose(): void;
}

function FurtherForm({
  crawl,
  limit,
  repeat,
  schemas,
}: Props & { repeat: Repeat; schemas: OptionSchemas }): JSX.Element {
  const { id, progress } = crawl;
  const credentials = credentialsOf(repeat);
  async function send(data: FormData): Promise<void> {
    const body = { maxPages: 0, ...readOptions(schemas, data) };
    startNotices.set(id, (await api.call("POST /api/crawls/:id/resume", { id, body })).clamped);
    continuations.set(continuations.value + 1);
    refresh();
  }
  return (
    <Form submit="Continue the crawl" onSubmit={send}>
      <p class="soft">
        The crawl keeps its {counted(progress.crawled, "page")}, and fetches only the rest.
        {credentials.length > 0 && ` It has forgotten its credentials, so type ${inWords(credentials)} again.`}
        {!repeat.credentials && " If it had credentials, type them again."}
      </p>
      <Field
        label={labelOf("maxPages")}
        hint="It counts the pages so far. Leave it empty for as many as you may crawl."
      >
        {(ties) => <input {...ties} name="maxPages" type="number" min={0} defaultValue={limit ? String(limit) : ""} />}
      </Field>
      <CredentialFields repeat={repeat} schemas={schemas} />
    </Form>
  );
}

/** Asks for a new page limit and for the crawl's credentials, and continues the crawl under the same id. */
export function CrawlFurther(props: Props): JSX.Element {
  const [repeat, schemas] = [useRepeat(props.crawl.id), useOptionSchemas()];
  return (
    <Dialog title="Crawl further" onClose={props.onClose}>
      <Await of={repeat}>
        {(repeat) => (
          <Await of={schemas}>{(schemas) => <FurtherForm {...props} repeat={repeat} schemas={schemas} />}</Await>
        )}
      </Await>
    </Dialog>
  );
}
