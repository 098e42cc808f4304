import type { JSX } from "preact";
import { FORMATS, type TableFormat } from "../../../model/formats";
import { counted } from "../../../model/wording";
import { download } from "../../core/download";
import type { List } from "../../core/lists";
import { Dialog } from "../../parts/dialog";
import { FileButton } from "../run/exports";
import { PartialNote } from "../run/partial";
import type { CrawlProps } from "../run/props";

const DESCRIPTIONS: Record<TableFormat, string> = {
  xlsx: "For Excel or LibreOffice",
  csv: "For any spreadsheet",
  jsonl: "A row a line, as JSON",
};

interface Props extends CrawlProps {
  list: List & { columns: string };
  total: number;
  onClose(): void;
}

export function TableExport({ crawl, list, total, onClose }: Props): JSX.Element {
  return (
    <Dialog isWide title={`Export ${counted(total, "row")}`} onClose={onClose}>
      <PartialNote crawl={crawl} />
      <section>
        <h3 class="kicker">These rows and columns, in this order</h3>
        <ul class="files">
          {(Object.keys(DESCRIPTIONS) as TableFormat[]).map((format) => (
            <FileButton
              key={format}
              name={`${list.table}.${FORMATS[format].extension}`}
              description={DESCRIPTIONS[format]}
              save={() => download(crawl.id, { ...list, format })}
            />
          ))}
        </ul>
      </section>
    </Dialog>
  );
}
