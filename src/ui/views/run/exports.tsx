import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { ExportQuery } from "../../../client/types";
import { FORMAT_NAMES, FORMATS, type Format, hasFormat } from "../../../model/formats";
import { counted } from "../../../model/wording";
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
  Tables: /^(xlsx|(links|images|redirects|items)-csv)$/,
  "Pages and structure": /^(sitemap|csv|txt|svg|jsonl?)$/,
  Translation: /^(words|xliff)/,
  Content: /./,
};
const groupOf = (format: Format): string => Object.keys(GROUPS).find((group) => GROUPS[group]!.test(format))!;

const isOffered = (format: Format, { words, item }: CrawlProps["crawl"]["options"]): boolean =>
  hasFormat(format, words) && (format !== "items-csv" || item !== undefined);

export const exportCrawl = (id: string, format: Format, query: ExportQuery = {}): Promise<void> =>
  format === "html" || format === "pdf"
    ? downloadReport(id, { format, ...letterheadFor(id) })
    : download(id, { format, ...query });

export function FileButton({
  name,
  description,
  save,
}: {
  name: string;
  description: string;
  save(): Promise<void>;
}): JSX.Element {
  const action = useAction(save, { inPlace: true });
  return (
    <li>
      <button type="button" class="file" aria-busy={action.isBusy} onClick={() => action.run()}>
        <Icon name="download" />
        <b>{name}</b> <small>{description}</small>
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
      {FORMAT_NAMES.filter((format) => only(format) && isOffered(format, crawl.options)).map((format) => (
        <FileButton
          key={format}
          name={FORMATS[format].fileName}
          description={FORMATS[format].description}
          save={() => exportCrawl(crawl.id, format, query)}
        />
      ))}
    </ul>
  );
}

export const isForTranslation = (format: Format): boolean => groupOf(format) === "Translation";

export function Exports({ crawl, onClose }: CrawlProps & { onClose(): void }): JSX.Element {
  const [all, setAll] = useState(false);
  const leftOut = crawl.summary!.fetchedPages - crawl.summary!.totalPages;
  const groups = new Set(FORMAT_NAMES.filter((format) => hasFormat(format, crawl.options.words)).map(groupOf));
  if (!crawl.audit) groups.delete("Audit");
  return (
    <Dialog isWide title="Export" onClose={onClose}>
      <PartialNote crawl={crawl} />
      {Object.keys(GROUPS)
        .filter((group) => groups.has(group))
        .map((group) => (
          <section key={group}>
            <h3 class="kicker">{group}</h3>
            {group === "Pages and structure" && leftOut > 0 && (
              <Switch
                label={`Include the ${counted(leftOut, "page")} that ${leftOut === 1 ? "is" : "are"} noindex or a duplicate`}
                isOn={all}
                onChange={setAll}
              />
            )}
            <ExportList crawl={crawl} only={(format) => groupOf(format) === group} query={{ all }} />
            {group === "Audit" && <LetterheadFields id={crawl.id} />}
          </section>
        ))}
    </Dialog>
  );
}
