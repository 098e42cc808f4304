import { Problem } from "../../model/problem";
import { deleteAttachment, listAttachments } from "../../store/attachments";
import type { CrawlRow } from "../../store/crawls";
import { requestWipe } from "../../store/deletion";
import { isData } from "./joined";

/** Removes an attachment by its id or its file's name. */
export async function removeAttachment(db: D1Database, row: CrawlRow, idOrName: string): Promise<void> {
  const all = (await listAttachments(db, row)).filter(isData);
  const found =
    all.find(({ id }) => id === idOrName) ?? all.find(({ info, is_ready }) => is_ready && info.name === idOrName);
  if (!found) throw new Problem("not-found", `Crawl ${row.id} has no attachment ${idOrName.slice(0, 200)}.`);
  await db.batch([deleteAttachment(db, found.id), requestWipe(db)]);
}
