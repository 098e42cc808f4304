import type { JSX } from "preact";
import { api } from "../../core/api";
import { inputFile } from "../../core/files";
import { refresh } from "../../core/load";
import { useOptionSchemas } from "../../core/option-schemas";
import { inWords } from "../../core/wording";
import { Field, Form, textOf } from "../../parts/form";
import { Card } from "../../parts/layout";
import type { CrawlProps } from "../run/props";
import { readOptions } from "../start/option-values";
import { CredentialFields, credentialsOf, useRepeat } from "../start/repeat";
import { HostField } from "./host-field";

function listIn(data: FormData): File {
  const [typed, file] = [textOf(data, "pasted"), data.get("file") as File];
  if (Boolean(typed) === Boolean(file.name)) throw new Error("Either choose a file of old URLs, or paste them.");
  return typed ? new File([typed], "Pasted list") : file;
}

export function MigrationForm({ crawl: { id }, isRepeated }: CrawlProps & { isRepeated: boolean }): JSX.Element {
  const [repeat, schemas] = [useRepeat(id).data, useOptionSchemas().data];
  const credentials = credentialsOf(repeat);
  async function start(data: FormData): Promise<void> {
    const { readMigrationFile } = await import("../../../outside/migration-file");
    const list = await readMigrationFile(inputFile(listIn(data)));
    const body = { ...list, host: textOf(data, "host") || undefined, ...readOptions(schemas ?? {}, data) };
    await api.call("POST /api/crawls/:id/migration", { id, body });
    refresh();
  }
  return (
    <Card title={isRepeated ? "Check again" : "Check a list of old URLs"}>
      <Form submit="Check the old URLs" onSubmit={start}>
        <Field label="File" hint="Text or CSV. The expected new URLs may be in a second column">
          {(ties) => <input {...ties} name="file" type="file" />}
        </Field>
        <Field label="Or paste them" hint="An old URL or path on each line, and after it the new one if you know it">
          {(ties) => <textarea {...ties} name="pasted" rows={4} spellcheck={false} autocapitalize="off" />}
        </Field>
        <HostField />
        {credentials.length > 0 && (
          <p class="soft">The crawl has forgotten its credentials, so type {inWords(credentials)} again.</p>
        )}
        {repeat && schemas && <CredentialFields repeat={repeat} schemas={schemas} />}
      </Form>
    </Card>
  );
}
