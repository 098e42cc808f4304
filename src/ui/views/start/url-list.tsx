import type { JSX } from "preact";
import { clip } from "../../../export/escape";
import { counted } from "../../../model/wording";
import { Field, textOf } from "../../parts/form";
import { OptionGroup } from "./option-fields";

export function UrlListFields({ isOpen }: { isOpen?: boolean }): JSX.Element {
  return (
    <OptionGroup title="List" hint="Crawl a list of URLs, pasted or from a file" isOpen={isOpen}>
      <Field
        label="List of URLs"
        hint="One a line. Only these and the site's address are fetched, unless you choose a way to find pages"
      >
        {(ties) => <textarea {...ties} name="urls" rows={4} spellcheck={false} autocapitalize="off" />}
      </Field>
      <Field label="List file" hint="Text, or a CSV from Excel or Search Console">
        {(ties) => <input {...ties} name="urlFile" type="file" />}
      </Field>
    </OptionGroup>
  );
}

/** The pasted and the uploaded URLs, read as the command line reads a list, and a sentence on unusable lines. */
export async function readUrls(data: FormData): Promise<{ urls: string[]; warnings: string[] }> {
  const [typed, file] = [textOf(data, "urls"), data.get("urlFile") as File | null];
  const sources = [...(typed ? [new File([typed], "the list")] : []), ...(file?.name ? [file] : [])];
  const all = { urls: [] as string[], warnings: [] as string[] };
  for (const source of sources) {
    const { readUrlList } = await import("../../../web/list");
    const { urls, unusable, notices } = readUrlList(new Uint8Array(await source.arrayBuffer()));
    all.urls = all.urls.concat(urls);
    all.warnings.push(...notices);
    const lines = clip(unusable.map(({ line }) => line).join(", "), 200);
    if (lines)
      all.warnings.push(`Left out ${counted(unusable.length, "line")} of ${source.name} with no URL: ${lines}.`);
  }
  return all;
}
