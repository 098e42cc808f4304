import { migrationsOf, storeList } from "../crawl/attachments/migration";
import { isActive } from "../model/api";
import { newId } from "../model/id";
import type { OptionsInput } from "../model/options";
import { Problem, type ProblemCode } from "../model/problem";
import type { Migration, MigrationList } from "../model/schemas/attachments";
import { counted } from "../model/wording";
import type { Polled } from "../objects/background-tasks";
import { Site } from "../outside/site";
import { discardCrawl } from "../projects/retention";
import { deleteAttachment } from "../store/attachments";
import { findCrawl } from "../store/crawls";
import { cleanUrl } from "../web/url";
import { admitOptions, crawlOf, crawlStatus } from "./crawls";
import type { Call } from "./route";

/** The crawl that fetches the old URLs is deleted once they are judged, or after this long if nobody asks for that. */
const CHECK_KEPT_MS = 7 * 86_400_000;
/** Googlebot gives up after this many redirects. */
const MOST_HOPS = 10;
/** The share of a check's progress that is fetching. The rest is judging. */
const FETCHING = 0.9;

export type MigrationInput = MigrationList & Pick<OptionsInput, "auth" | "headers" | "cookies" | "proxy">;

/** Starts to fetch a list of old URLs, as politely as the crawl of the new site fetched its pages. */
export async function startMigration(call: Call, id: string, input: MigrationInput): Promise<{ check: string }> {
  const { env, caller } = call;
  const { name, urls: written, expected, host, ...credentials } = input;
  const { row } = await crawlOf(call, id);
  if (!row.summary)
    throw new Problem("conflict", `Crawl ${row.id} has no results, so there are no pages to compare with.`);
  if (expected && expected.length !== written.length)
    throw new Problem(
      "invalid",
      `There are ${counted(written.length, "old URL")}, but ${expected.length} in \`expected\`.`,
    );
  const site = new Site(row.summary.startUrl, host);
  // A crawl fetches a URL once, whatever its tracking parameters. Without them, one row's cannot decide another's verdict.
  const urls = written.flatMap((url) => site.resolve(url.trim()) ?? []).map(cleanUrl);
  if (urls.length === 0) throw new Problem("invalid", `${name} has no URL, such as https://example.com/page or /page.`);

  const { delayMs, concurrency, timeoutMs, userAgent, ignoreRobots } = row.options;
  const manners = { delayMs, concurrency, timeoutMs, userAgent, ignoreRobots };
  // The new site's start comes first, so the check has a page even if every old URL is dead, and only that site gets the credentials.
  const list = { url: site.startUrl, urls, mode: "list", fresh: true, maxRedirects: MOST_HOPS, maxPages: 0 };
  const { clamped, ...spec } = await admitOptions(call, { ...manners, ...credentials, ...list, documents: false });

  const check = newId();
  const { pending } = await migrationsOf(env.DB, row);
  const owner = { user: caller.user, project: null };
  await env.CRAWL.getByName(check).start({ ...spec, ...owner, isLean: true, id: check, keepMs: CHECK_KEPT_MS });
  await env.DB.batch([
    ...(pending ? [deleteAttachment(env.DB, pending.id)] : []),
    ...storeList(env.DB, row, { name, urls: written, expected }, { name, host, check, notices: clamped }),
  ]);
  if (pending) await discardCrawl(env, pending.info.check);
  return { check };
}

/** A crawl's migration. While one is being checked, this waits up to `waitMs` for it, and gives its progress. */
export async function migrationOf(call: Call, id: string, waitMs: number): Promise<Polled<Migration>> {
  const { env } = call;
  const { row, object } = await crawlOf(call, id);
  const { pending, finished } = await migrationsOf(env.DB, row);
  const check = pending && (await findCrawl(env.DB, pending.info.check));
  if (!pending || !check || check.state === "deleting") {
    // Another call may have finished the check between the two reads above.
    const result = pending ? (await migrationsOf(env.DB, row)).finished : finished;
    if (result) return { value: result.info };
    throw new Problem("not-found", `Crawl ${row.id} has no migration; give it a list of old URLs.`);
  }

  if (!check.summary) {
    const status = await crawlStatus(call, check.id, waitMs);
    if (status.summary || isActive(status)) return { progress: (FETCHING * status.progress.percent) / 100 };
    const why = status.reason?.message ?? "It was cancelled.";
    if (status.state === "paused")
      throw new Problem("conflict", `The old URLs are fetched by crawl ${check.id}, which is paused. ${why}`);
    await deleteAttachment(env.DB, pending.id).run();
    await discardCrawl(env, check.id);
    throw new Problem(
      status.state === "failed" ? (status.reason!.code as ProblemCode) : "conflict",
      `The old URLs were not checked. ${why}`,
    );
  }
  const polled = await (object.judgeMigration(check, waitMs) as Promise<Polled<Migration>>);
  if ("progress" in polled) return { progress: FETCHING + (1 - FETCHING) * polled.progress };
  await discardCrawl(env, check.id);
  return polled;
}
