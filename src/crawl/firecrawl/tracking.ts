// Firecrawl's `changeTracking` format: how a page differs from what the same user got last time.
import { needsJavaScript } from "../../export/foreign/firecrawl-document";
import type { FirecrawlDocument } from "../../model/schemas/firecrawl";
import type { Chunks } from "../../store/chunks";
import { findTrackedPage, type History, putTrackedPage } from "../../store/tracked-pages";
import { typedUrl } from "../../web/url";

export interface Tracking extends History {
  wantsDiff: boolean;
}

/** What a comparison found. `before` is the earlier markdown, and is kept only to write the diff from. */
interface Change {
  previousScrapeAt: string | null;
  changeStatus: "new" | "same" | "changed" | "removed";
  before?: string;
}

/** A job's settings are its first chunk of this kind. The changes of its documents follow, in their order. */
const KIND = "tracking";
/** Keeps a job's changes within the chunks of one kind. */
export const MOST_TRACKED_PAGES = 100_000;

export const storeTracking = (chunks: Chunks, tracking: Tracking): D1PreparedStatement =>
  chunks.put(KIND, 0, JSON.stringify(tracking));

/** Compares a document with its history, and gives the statement that makes it the latest there. */
async function compare(
  db: D1Database,
  tracking: Tracking,
  document: FirecrawlDocument,
): Promise<[Change | null, ...D1PreparedStatement[]]> {
  const { metadata, markdown: text = "" } = document;
  const isGone = metadata.statusCode === 404 || metadata.statusCode === 410;
  // Any other failure says nothing about the page, so the history stays as it is.
  if ((metadata.error && !isGone) || needsJavaScript(document)) return [null];
  const markdown = isGone ? null : text;
  const url = typedUrl(metadata.sourceURL).href;
  const last = await findTrackedPage(db, tracking, url);
  const before = last?.markdown ?? null;
  const isChanged = !isGone && before !== null && before !== markdown;
  const change: Change = {
    previousScrapeAt: last && new Date(last.scrapedAt).toISOString(),
    changeStatus: isGone ? "removed" : isChanged ? "changed" : before === null ? "new" : "same",
    before: tracking.wantsDiff && isChanged ? before : undefined,
  };
  return [change, putTrackedPage(db, tracking, url, { scrapedAt: Date.now(), markdown })];
}

async function withChange(document: FirecrawlDocument, change: Change | null): Promise<FirecrawlDocument> {
  if (!change) return document;
  const { before, ...found } = change;
  const diff = before === undefined ? undefined : (await import("./diff")).gitDiff(before, document.markdown ?? "");
  return { ...document, changeTracking: { ...found, visibility: "visible", diff } };
}

/** Adds its change to a scraped page, and records the page. */
export async function trackPage(
  db: D1Database,
  tracking: Tracking,
  document: FirecrawlDocument,
): Promise<FirecrawlDocument> {
  const [change, record] = await compare(db, tracking, document);
  await record?.run();
  return withChange(document, change);
}

/**
 * Adds their changes to a job's documents, the first of which is at `skip`. A document is compared when it is first
 * read, and that result is stored with the job, so that every later read gives it too. Calls must not overlap.
 */
export async function trackJob(
  db: D1Database,
  chunks: Chunks,
  documents: FirecrawlDocument[],
  skip: number,
): Promise<FirecrawlDocument[]> {
  const settings = await chunks.get(KIND, 0);
  if (!settings || documents.length === 0) return documents;
  const tracking = JSON.parse(settings) as Tracking;
  const statements: D1PreparedStatement[] = [];
  async function changeOf(document: FirecrawlDocument, index: number): Promise<Change | null> {
    const stored = await chunks.get(KIND, index);
    const earlier = stored ? (JSON.parse(stored) as { url: string; change: Change | null }) : null;
    // The HTTP errors come last, so they move to other places if a stalled job is resumed.
    if (earlier?.url === document.url) return earlier.change;
    const [change, ...record] = await compare(db, tracking, document);
    statements.push(chunks.put(KIND, index, JSON.stringify({ url: document.url, change })), ...record);
    return change;
  }
  const changes = await Promise.all(documents.map((document, at) => changeOf(document, 1 + skip + at)));
  if (statements.length > 0) await db.batch(statements);
  return Promise.all(documents.map((document, at) => withChange(document, changes[at]!)));
}
