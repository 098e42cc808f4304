// Continuing a crawl that a limit cut off, or that broke off. store/generations.ts says how it is stored.
import type { CrawlSpec, SiteState } from "../engine/checkpoint";
import { whyNotContinued } from "../model/continuing";
import { type CredentialNames, credentialNames, describeCredentials } from "../model/credentials";
import { newId } from "../model/id";
import type { CrawlOptions } from "../model/options";
import { Problem } from "../model/problem";
import { counted } from "../model/wording";
import { Chunks } from "../store/chunks";
import { type CrawlRow, findCrawlByNumber, setPageLimit, updateCrawl } from "../store/crawls";
import { handOverId } from "../store/generations";
import { IMPORTED, insertNewCrawl, storeSpec } from "./create";
import type { EngineEnv } from "./env";
import { startRulesOf } from "./repeat";

/** Throws unless a finished crawl can be continued with these options. `sent` names the credentials that it had. */
export function checkContinuable(row: CrawlRow, options: CrawlOptions, sent: CredentialNames | null): void {
  const why = whyNotContinued(row, row.fingerprint === IMPORTED);
  if (why) throw new Problem("conflict", `Crawl ${row.id} cannot be continued: ${why}.`);
  const { crawled } = row.progress;
  // A crawl that broke off has pages to gain under the same limit.
  const lowestLimit = row.summary!.completeness.state === "broken" ? crawled : crawled + 1;
  if (options.maxPages < lowestLimit) {
    const has = `Crawl ${row.id} has ${counted(crawled, "page")} already`;
    throw new Problem(
      "invalid",
      `${has}, and \`maxPages\` would be ${options.maxPages}; it must be higher, and within your cap.`,
    );
  }
  const given = describeCredentials(credentialNames(options));
  const missing = sent ? describeCredentials(sent).filter((name) => !given.includes(name)) : [];
  if (missing.length > 0)
    throw new Problem(
      "invalid",
      `Credentials are not stored, so give ${missing.join(" and ")} again to continue this crawl.`,
    );
}

/** Puts a new, queued crawl in a finished one's place. */
export async function continueCrawl(env: EngineEnv, row: CrawlRow, given: CrawlSpec): Promise<void> {
  // A lean crawl stores no start rules, so its caller gives them again.
  const spec = given.isLean ? given : { ...given, ...(await startRulesOf(env.DB, row.no)) };
  const { user, created_at, expires_at, fingerprint } = row;
  // Its pages are the old crawl's, so a later crawl may reuse them only where it could have reused those.
  const no = await insertNewCrawl(env, spec, { id: newId(), user, project: null, created_at, expires_at, fingerprint });
  await env.DB.batch([...storeSpec(new Chunks(env.DB, no), spec), ...handOverId(env.DB, row, no, { state: "queued" })]);
}

/** Gives a crawl that has not yet reached its page limit another one. It must not be running. */
export async function changePageLimit(
  db: D1Database,
  row: CrawlRow,
  { options, isCapped }: Pick<CrawlSpec, "options" | "isCapped">,
): Promise<void> {
  const chunks = new Chunks(db, row.no);
  const [spec, site] = await Promise.all([chunks.json<CrawlSpec>("spec"), chunks.json<SiteState>("site")]);
  if (!spec || site?.isListingCut || row.progress.crawled >= row.options.maxPages)
    throw new Problem(
      "conflict",
      `Crawl ${row.id} has already been cut to its page limit; resume it, and continue it once it has ended.`,
    );
  const { maxPages } = options;
  if (maxPages < row.progress.crawled)
    throw new Problem(
      "invalid",
      `Crawl ${row.id} has ${counted(row.progress.crawled, "page")} already, so \`maxPages\` cannot be lower.`,
    );
  await db.batch([
    ...chunks.putJson("spec", { ...spec, isCapped, options: { ...spec.options, maxPages } }),
    setPageLimit(db, row.no, maxPages, Boolean(isCapped)),
  ]);
}

export const hasEndedContinuing = ({ continues, state }: CrawlRow): boolean =>
  continues !== null && (state === "complete" || state === "cancelled" || state === "failed");

/**
 * Once a continued crawl has ended, keeps whichever of its two rows has more pages, and has `discard` delete the other.
 * So a cancel or a failure on the way loses nothing. It is safe to run again after a crash.
 */
export async function keepBetterRow(
  db: D1Database,
  row: CrawlRow,
  discard: (id: string) => Promise<void>,
): Promise<void> {
  const earlier = await findCrawlByNumber(db, row.continues!);
  const pagesOf = ({ summary }: CrawlRow): number => summary?.fetchedPages ?? -1;
  // Another call may have made the choice since `row` was read, and `earlier` may be the live crawl again.
  const isHidden = earlier?.state === "superseded";
  // After a crash just past the choice, the hidden row is the newer one, and it has lost already.
  const isChoiceOpen = isHidden && earlier.no < row.no;
  // A cancel that gained no page would only turn a good result into one that broke off.
  if (isChoiceOpen && pagesOf(earlier) + row.cancelled > pagesOf(row)) {
    const cause = row.reason?.message ?? (row.cancelled ? "It was cancelled." : "It ended with fewer pages.");
    const message = `The crawl was not continued, and keeps its earlier results. ${cause}`;
    const reason = { code: row.reason?.code ?? ("paused" as const), message };
    await db.batch(handOverId(db, row, earlier.no, { state: earlier.cancelled ? "cancelled" : "complete", reason }));
    return discardOther(db, earlier.no, row.no, discard);
  }
  await discardOther(db, row.no, row.continues!, discard);
}

async function discardOther(
  db: D1Database,
  kept: number,
  other: number,
  discard: (id: string) => Promise<void>,
): Promise<void> {
  const row = await findCrawlByNumber(db, other);
  if (row?.state === "superseded") await discard(row.id);
  await updateCrawl(db, kept, { continues: null }).run();
}
