import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { ExportQuery } from "../../../client/types";
import { FORMAT_NAMES, FORMATS, type Format, hasFormat } from "../../../model/formats";
import { useAction } from "../../core/action";
import { download, downloadReport } from "../../core/download";
import { Dialog } from "../../parts/dialog";
import { Switch } from "../../parts/filters";
import { Icon } from "../../parts/icon";
import { ErrorNote } from "../../parts/note";
import { LetterheadFields, letterheadFor } from "./letterhead";
import { PartialNote } from "./partial";
import type { CrawlProps } from "./props";

const GROUPS: Record<string, RegExp> = {
  Audit: /^(html|pdf|findings-csv)$/,
  "Pages and structure": /^(sitemap|csv|txt|svg|jsonl?)$/,
  Translation: /^(words|xliff)/,
  Content: /./,
};
const groupOf = (format: Format): string => Object.keys(GROUPS).find((group) => GROUPS[group]!.test(format))!;

export const exportCrawl = (id: string, format: Format, query: ExportQuery = {}): Promise<void> =>
  format === "html" || format === "pdf"
    ? downloadReport(id, { format, ...letterheadFor(id) })
    : download(id, { format, ...query });

function ExportButton({ id, format, query }: { id: string; format: Format; query: ExportQuery }): JSX.Element {
  const action = useAction(() => exportCrawl(id, format, query), { inPlace: true });
  return (
    <li>
      <button type="button" class="file" aria-busy={action.isBusy} onClick={() => action.run()}>
        <Icon name="download" />
        <b>{FORMATS[format].fileName}</b> <small>{FORMATS[format].description}</small>
      </button>
      <ErrorNote error={action.error} />
    </li>
  );
}

export function ExportList({
  crawl,
  only,
  query = {},
}: CrawlProps & { only(format: Format): boolean; query?: ExportQuery }): JSX.Element {
  return (
    <ul class="files">
      {FORMAT_NAMES.filter((format) => only(format) && hasFormat(format, crawl.options.words)).map((format) => (
        <ExportButton key={format} id={crawl.id} format={format} query={query} />
      ))}
    </ul>
  );
}

export const isForTranslation = (format: Format): boolean => groupOf(format) === "Translation";

export function Exports({ crawl, onClose }: CrawlProps & { onClose(): void }): JSX.Element {
  const [all, setAll] = useState(false);
  const groups = new Set(FORMAT_NAMES.filter((format) => hasFormat(format, crawl.options.words)).map(groupOf));
  if (!crawl.audit) groups.delete("Audit");
  return (
    <Dialog isWide title="Export" onClose={onClose}>
      <PartialNote crawl={crawl} />
      <Switch label="Include noindex pages and duplicates" isOn={all} onChange={setAll} />
      {Object.keys(GROUPS)
        .filter((group) => groups.has(group))
        .map((group) => (
          <section key={group}>
            <h3 class="kicker">{group}</h3>
            <ExportList crawl={crawl} only={(format) => groupOf(format) === group} query={{ all }} />
            {group === "Audit" && <LetterheadFields id={crawl.id} />}
          </section>
        ))}
    </Dialog>
  );
}
