import { hasOutsideData } from "../crawl/attachments/joined";
import { checkContinuable } from "../crawl/continuing";
import { checkProxy, Network } from "../crawl/network";
import { type Frozen, freezeOptions } from "../crawl/options";
import { repeatOf } from "../crawl/repeat";
import { isExpired, statusOf } from "../crawl/status";
import type { CrawlSpec } from "../engine/checkpoint";
import type { CrawlStatus, Started } from "../model/api";
import { isActive } from "../model/api";
import { newId } from "../model/id";
import { ANONYMOUS_PAGES } from "../model/limits";
import { type OptionsInput, SECRET_OPTIONS } from "../model/options";
import { Problem, type ProblemCode } from "../model/problem";
import { OWNER } from "../model/projects";
import type { Crawl } from "../objects/crawl";
import { type CrawlRow, findCrawl } from "../store/crawls";
import { isQuotaSpent } from "../store/health";
import { findUser } from "../store/users";
import type { OtherUrl } from "../tables/other-urls";
import type { PageList, PageReport } from "../tables/schemas";
import { type QuotaKind, spend } from "./quota";
import type { Call } from "./route";

const DAY_MS = 86_400_000;
const LOOKUP_KEPT_MS = 10 * 60_000;
export const LONGEST_WAIT_MS = 30_000;

/** Checks options against the caller's limits and the address rules, before anything is spent. */
export async function admitOptions({ env, caller }: Call, input: unknown, isSmallByDefault?: boolean): Promise<Frozen> {
  const frozen = await freezeOptions(input, caller.pageCap, isSmallByDefault);
  checkProxy(env, caller.user, frozen.options.proxy);
  new Network(env, { hasToken: caller.user !== null }).check(frozen.options.url);
  return frozen;
}

/**
 * Deletes a new crawl whose user was deleted while the request was under way. Deleting a user ends with a sweep of their
 * crawls, so a crawl is found either there or here.
 */
export async function checkUserRemains({ env, caller }: Call, id: string): Promise<void> {
  if (caller.user === null || caller.user === OWNER || (await findUser(env.DB, caller.user))) return;
  await env.CRAWL.getByName(id).delete();
  throw new Problem("unauthorized", "This token's user has been deleted.");
}

export async function startCrawl(
  call: Call,
  input: unknown,
  {
    isSmallByDefault,
    ...start
  }: Pick<CrawlSpec, "startsAtSitemap" | "startsAtSection"> & { isSmallByDefault?: boolean } = {},
): Promise<Started> {
  const { clamped, ...seed } = await admitOptions(call, input, isSmallByDefault);
  const crawlsRemaining = await spend(call, "crawls");
  const [id, { user }] = [newId(), call.caller];
  await call.env.CRAWL.getByName(id).start({
    ...seed,
    ...start,
    id,
    user,
    project: null,
    keepMs: user === null ? DAY_MS : null,
  });
  await checkUserRemains(call, id);
  return { id, crawlsRemaining, clamped, notices: seed.notices };
}

/** Finds a crawl that the caller may use: their own, or an anonymous one, which anyone who knows its id may use. */
export async function crawlOf(
  { env, caller }: Call,
  id: string,
): Promise<{ row: CrawlRow; object: DurableObjectStub<Crawl> }> {
  const row = await findCrawl(env.DB, id);
  const isGone = !row || row.state === "deleting" || row.state === "superseded" || isExpired(row);
  if (isGone || (row.user !== null && row.user !== caller.user))
    throw new Problem("not-found", `There is no crawl ${id.slice(0, 60)}.`);
  return { row, object: env.CRAWL.getByName(id) };
}

export type Continuation = Pick<OptionsInput, "maxPages" | (typeof SECRET_OPTIONS)[number]>;

/**
 * Resumes a paused crawl. With `maxPages` it also changes that crawl's limit, or continues a finished crawl that a limit
 * cut off or that broke off.
 */
export async function resumeCrawl(
  call: Call,
  id: string,
  given: Continuation = {},
): Promise<CrawlStatus & { clamped: string[] }> {
  const { row, object } = await crawlOf(call, id);
  const hasCredentials = SECRET_OPTIONS.some((name) => given[name] !== undefined);
  if (hasCredentials && (given.maxPages === undefined || !row.summary))
    throw new Problem("invalid", "Credentials are taken only with `maxPages`, to continue a crawl that has ended.");
  if (given.maxPages === undefined) return { ...(await (object.resume() as Promise<CrawlStatus>)), clamped: [] };
  if (!row.summary && row.state !== "paused" && !isActive(row))
    throw new Problem("conflict", `Crawl ${id} has no results, so it cannot be continued; start it again.`);

  // An anonymous crawl keeps an anonymous caller's limits, whoever continues it.
  const starter = row.user === null ? { ...call, caller: { ...call.caller, user: null, pageCap: null } } : call;
  const { options, credentials } = await repeatOf(call.env.DB, row, starter.caller.pageCap);
  if (options.url === undefined && options.urls?.length === 0)
    throw new Problem("conflict", `Crawl ${id} cannot be continued: its list of URLs was not stored.`);
  const { clamped, ...spec } = await admitOptions(starter, { ...options, ...given });
  if (row.summary) {
    checkContinuable(row, spec.options, credentials);
    await spend(starter, "crawls");
    // The stored start is always the https one, also where the crawl fell back to http.
    spec.isSchemeGuessed = row.summary.startUrl.startsWith("http:");
  }
  return { ...(await (object.continue(spec, row.revision) as Promise<CrawlStatus>)), clamped };
}

async function plainStatus(
  call: Call,
  row: CrawlRow,
  object: DurableObjectStub<Crawl>,
  waitMs: number,
): Promise<CrawlStatus> {
  if (!isActive(row) && row.continues === null) return statusOf(row, call.env);
  // A call fails if the Durable Object restarts meanwhile. The stored row then gives the status.
  return (object.status(waitMs) as Promise<CrawlStatus>).catch(async (error: unknown) => {
    if (Problem.from(error) || isQuotaSpent(error)) throw error;
    // Without a pause, a caller who waits would ask again at once.
    await scheduler.wait(Math.min(waitMs, 1000));
    return statusOf(row, call.env);
  });
}

export async function crawlStatus(call: Call, id: string, waitMs = 0): Promise<CrawlStatus> {
  const { row, object } = await crawlOf(call, id);
  const status = await plainStatus(call, row, object, waitMs);
  const { audit } = status;
  // The stored fixes are in the order of the audit, which knows nothing of traffic.
  if (!audit || isActive(status) || !(await hasOutsideData(call.env.DB, row))) return status;
  return { ...status, audit: { ...audit, ...(await object.topFixes(audit.topFixes.length)) } };
}

/** Waits until a crawl has results, or throws why it has none. */
export async function awaitResults(call: Call, id: string): Promise<CrawlStatus> {
  for (;;) {
    const status = await crawlStatus(call, id, LONGEST_WAIT_MS);
    const { state, reason } = status;
    if (state === "complete" || state === "cancelled") return status;
    if (state === "failed") throw new Problem(reason!.code as ProblemCode, reason!.message);
    if (reason?.code === "rate-limited") throw new Problem("rate-limited", reason.message);
    if (state === "paused") throw new Problem("unavailable", `Crawl ${id} is paused: ${reason?.message}`);
  }
}

export interface ScratchCrawl {
  id: string;
  object: DurableObjectStub<Crawl>;
  spec: CrawlSpec;
  /** The caller's cap. */
  mostPages: number;
  clamped: string[];
}

/** Runs a crawl without checks or audit for a caller who waits, and deletes it once `use` is done. */
export async function withScratchCrawl<T>(
  call: Call,
  quota: QuotaKind,
  { input, startsAtSection }: { input: object; startsAtSection?: boolean },
  use: (crawl: ScratchCrawl) => Promise<T>,
): Promise<T> {
  const { clamped, ...seed } = await admitOptions(call, input);
  await spend(call, quota);
  const id = newId();
  const object = call.env.CRAWL.getByName(id);
  const spec = { ...seed, startsAtSection, isLean: true };
  await object.start({ ...spec, id, user: call.caller.user, project: null, keepMs: LOOKUP_KEPT_MS });
  try {
    return await use({ id, object, spec, mostPages: call.caller.pageCap ?? ANONYMOUS_PAGES, clamped });
  } finally {
    await object.delete();
  }
}

/** Reads one page through the same engine. An HTTP error is thrown, unless the caller wants it as the page. */
export function lookUpPage(
  call: Call,
  input: object,
  { keepsHttpError = false } = {},
): Promise<{ page: PageReport["page"]; clamped: string[] }> {
  const onePage = { mode: "list", urls: [], maxPages: 1, follow: false, landingPages: [], redirectMap: {} };
  const noChecks = { resources: false, checkExternal: false, discover: undefined };
  return withScratchCrawl(
    call,
    "lookups",
    { input: { ...input, ...onePage, ...noChecks } },
    async ({ id, object, clamped }) => {
      try {
        await awaitResults(call, id);
      } catch (error) {
        if (!keepsHttpError) throw error;
        const errors = await object.pages({ filter: "errors", sort: "crawl", order: "asc", offset: 0, limit: 1 });
        const [page] = (JSON.parse(errors) as PageList).pages as OtherUrl[];
        if (page?.reason !== "error") throw error;
        return { page, clamped };
      }
      return { page: (JSON.parse(await object.page(null)) as PageReport).page, clamped };
    },
  );
}

export const fetchPage = async (call: Call, input: object): Promise<PageReport["page"]> =>
  (await lookUpPage(call, input)).page;
