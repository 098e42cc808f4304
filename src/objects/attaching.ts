// The calls of a crawl's Durable Object that deal with outside data, migrations and link opportunities.
import { inlinksOf } from "../analysis/inlinks";
import { Attachments, pathHashes, type UploadStep } from "../crawl/attachments/attach";
import { judgeMigration, migrationsOf } from "../crawl/attachments/migration";
import type { EngineEnv } from "../crawl/env";
import { type Queries, readOnlyPieces, urlIn } from "../crawl/results/queries";
import { openCrawl } from "../crawl/results/stored";
import { checkTrackable, longRead, longReads, pairRead } from "../memory/shares";
import { ATTACHMENT_LIMITS } from "../model/attachments";
import { Problem } from "../model/problem";
import type {
  Attached,
  AttachmentList,
  Migration,
  Opportunities,
  UploadAnswer,
  UrlHashes,
} from "../model/schemas/attachments";
import type { Job } from "../model/stored";
import { isPage, NO_URL } from "../model/urls";
import { phrasePattern } from "../search/mentions";
import { type Found, findOpportunities, opportunityRows } from "../search/opportunities";
import type { CrawlRow } from "../store/crawls";
import type { BackgroundTasks, Polled } from "./background-tasks";

const RESERVED_MS = 60_000;

export interface OpportunityRequest {
  url?: string;
  phrase?: string;
  ignoreMenus: boolean;
  offset: number;
  limit: number;
}

export class Attaching {
  constructor(
    private readonly env: EngineEnv,
    private readonly queries: Queries,
    private readonly tasks: BackgroundTasks,
  ) {}

  /** Waits until the isolate has room for a file that is being read and joined. */
  private async withRoom<T>(work: (attachments: Attachments) => Promise<T>): Promise<T> {
    const row = await this.queries.finishedRow();
    checkTrackable(row, "join with a file");
    const need = longRead(row);
    const bytes = need.bytes + ATTACHMENT_LIMITS.joinedBytes;
    const reservation = await longReads.take({ ...need, bytes }, RESERVED_MS, (ms) => scheduler.wait(ms));
    try {
      return await work(new Attachments(this.env.DB, row, await this.queries.finished()));
    } finally {
      reservation.release();
    }
  }

  addFile(name: string, bytes: Uint8Array, host: string | undefined): Promise<Attached> {
    return this.withRoom((attachments) => attachments.addFile(name, bytes, host));
  }

  addPart(bytes: Uint8Array, step: UploadStep): Promise<UploadAnswer> {
    return this.withRoom((attachments) => attachments.addPart(bytes, step));
  }

  async list(): Promise<AttachmentList> {
    const row = await this.queries.finishedRow();
    return this.queries.briefly(row, (crawl) => new Attachments(this.env.DB, row, crawl).list());
  }

  async urlHashes(): Promise<UrlHashes> {
    const row = await this.queries.finishedRow();
    checkTrackable(row, "join with a file");
    return this.queries.briefly(row, (crawl) => ({ hashes: pathHashes(crawl) }));
  }

  /** Judges the old URLs once `check`, the crawl that fetched them, has ended. */
  async judge(check: CrawlRow, waitMs: number): Promise<Polled<Migration>> {
    const { env, queries } = this;
    const row = await queries.finishedRow();
    async function* job(): Job<Migration> {
      const { pending } = await migrationsOf(env.DB, row);
      if (pending?.info.check !== check.id) throw new Problem("conflict", "A newer list has taken this one's place.");
      const crawls = { row, crawl: await queries.finished(), check: await openCrawl(env.DB, check) };
      return yield* judgeMigration(env.DB, crawls, pending);
    }
    return this.tasks.poll(`migration ${check.id}`, pairRead(row, check), waitMs, job);
  }

  private async *scan({ url, phrase, ignoreMenus }: OpportunityRequest): Job<Found> {
    const crawl = await this.queries.finished();
    const { urls } = crawl;
    const target = url === undefined ? NO_URL : urls.find(urlIn(crawl, url));
    const final = target === NO_URL ? NO_URL : urls.final(target);
    if (url !== undefined && (final === NO_URL || !isPage(urls.state(final))))
      throw new Problem(
        "not-found",
        `${url} is not a page of this crawl. To find links for a new page, give only a phrase.`,
      );
    return yield* findOpportunities(crawl, { target, phrase, ignoreMenus }, (id) =>
      inlinksOf(id, readOnlyPieces(crawl.reader)),
    );
  }

  async opportunities(request: OpportunityRequest, waitMs: number): Promise<Polled<Opportunities>> {
    const { url, phrase, ignoreMenus, offset, limit } = request;
    if (url === undefined && phrase === undefined)
      throw new Problem("invalid", "Give a page's `url`, a `phrase`, or both.");
    if (phrase !== undefined && !phrasePattern([phrase])) throw new Problem("invalid", "The phrase has no word.");
    const row = await this.queries.finishedRow();
    if (row.options.headOnly || row.options.words === "discovery")
      throw new Problem("conflict", `Crawl ${row.id} did not keep its pages' text.`);
    const key = JSON.stringify(["opportunities", row.revision, url, phrase, ignoreMenus]);
    const polled = await this.tasks.poll(key, longRead(row), waitMs, () => this.scan(request));
    if ("progress" in polled) return polled;
    const { target, phrases, ids, linkedFromMenus } = polled.value;
    return this.queries.briefly(row, async (crawl) => ({
      value: {
        target: target === NO_URL ? null : crawl.urls.url(target),
        phrases,
        total: ids.length,
        linkedFromMenus,
        opportunities: await opportunityRows(crawl, phrases, ids.slice(offset, offset + limit)),
      },
    }));
  }
}
