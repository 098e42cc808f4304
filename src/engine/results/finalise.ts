import { rankCrawl } from "../../analysis/rank";
import { findRepeatedBlocks, type RepeatedBlocks } from "../../analysis/repeated-blocks";
import { auditCrawl } from "../../audit/audit";
import { findSitemapStarts } from "../../export/sitemap";
import { storedSource } from "../../export/stored/source";
import { READ_BATCH } from "../../memory/shares";
import type { PageSpeedResult, SiteChecks } from "../../model/checks";
import { LIMITS } from "../../model/limits";
import type { ChunkStore, GatheredCrawl, Job, StoredCrawl } from "../../model/stored";
import { type CaseIndex, CaseWriter } from "../../store/cases";
import type { CrawlStore } from "../../store/crawl-store";
import type { CrawlChange, CrawlRow } from "../../store/crawls";
import { pack } from "../../store/packing";
import type { Ranking } from "../../store/ranking";
import { noAudit, type StoredAudit } from "../../store/results";
import type { UrlTable } from "../../store/url-table";
import type { Scratch } from "../../tables/query/runs";
import type { TextSort } from "../../tables/table";
import { textOrder } from "../../tables/text-order";
import type { FetchFunction } from "../../web/http";
import { type Checkpoint, isAudited } from "../checkpoint";
import type { InvocationBudget } from "../invocation-budget";
import type { ReserveMemory, WordCounter } from "../services";
import { awaitTurn } from "../turns";
import type { Writer } from "../writer";
import { assemble, type FetchedParts, gatheredCrawl, loadSite } from "./assemble";
import { type PageSpeedSettings, runPageSpeed } from "./pagespeed";
import { hasWholeGraph, summarise, summariseAudit } from "./summary";

/** A crawl with more URLs has its orders by URL and title stored. A smaller one works them out when asked. */
const SORTED_ON_REQUEST = 3000;
/** What a page takes in the link graph and in the audit's columns. Past the most, these go to the store. */
const PAGE_BYTES = 300;
const MOST_PAGES_BYTES = 40_000_000;

export interface FinaliserParts {
  row: CrawlRow;
  checkpoint: Checkpoint;
  urls: UrlTable;
  store: CrawlStore;
  writer: Writer;
  budget: InvocationBudget;
  reserveMemory: ReserveMemory;
  updateActiveTime(): void;
  isLocal: boolean;
  /** Room for a sort that does not fit in memory. */
  openScratch(): Scratch;
  words: Pick<WordCounter, "count"> | null;
  /** Null where this crawl is not to be measured with PageSpeed Insights. */
  pageSpeed: { settings: PageSpeedSettings; fetch: FetchFunction } | null;
  /** Called with the results whenever they have been stored, so that the first read need not load them. */
  onResults(fetched: Omit<FetchedParts, "reader">, ranking: Ranking<RepeatedBlocks>, audit: StoredAudit): void;
}

/** Turns the fetched pages into results. Each stage is stored as it ends, and is begun again after a crash. */
export class Finaliser {
  /** How far the stage is, from 0 to 1. */
  done = 0;
  private counting: ReturnType<WordCounter["count"]> | null = null;

  constructor(private readonly parts: FinaliserParts) {}

  /** The memory that it holds beside the URL table. PageSpeed takes minutes, and hardly any memory. */
  get heldBytes(): number {
    const { stage, counted } = this.parts.checkpoint;
    return stage === "pagespeed"
      ? 0
      : Math.min(counted * PAGE_BYTES, MOST_PAGES_BYTES) + (this.counting?.heldBytes ?? 0);
  }

  /** The columns of a very large crawl leave room for small batches only. */
  private get batchCharacters(): () => number {
    return this.parts.urls.size > LIMITS.trackedUrls ? READ_BATCH.finished : READ_BATCH.running;
  }

  async run(): Promise<void> {
    const { row, checkpoint, store, urls, reserveMemory } = this.parts;
    urls.dropFetchingFields();
    reserveMemory(0);
    const fetched = { reader: store, row, urls, site: await loadSite(store) };
    const ranking =
      checkpoint.stage === "rank" ? await this.rank(fetched) : (await store.loadRanking<RepeatedBlocks>())!;
    const crawl: StoredCrawl = { ...gatheredCrawl(fetched, ranking, this.batchCharacters), ...ranking };
    const publish = async (audit: StoredAudit, change: CrawlChange): Promise<void> => {
      await this.saveResults(crawl, audit, change);
      this.parts.onResults(fetched, ranking, audit);
    };
    if (checkpoint.stage === "first-audit") {
      // PageSpeed may take minutes, so the results are published before it is asked.
      const audit = await this.audit(crawl);
      checkpoint.stage = "pagespeed";
      await publish(audit, {});
    }
    if (checkpoint.stage === "pagespeed") {
      await this.measurePageSpeed(crawl);
      reserveMemory(0);
    }
    const audit = await this.audit(crawl);
    await publish(audit, {
      state: row.cancelled ? "cancelled" : "complete",
      reason: null,
      progress: {
        ...row.progress,
        phase: "done",
        percent: 100,
        crawled: checkpoint.counted,
        current: null,
        secondsLeft: null,
      },
      ...(row.reaudit && { options: { ...row.options, ...row.reaudit }, reaudit: null }),
    });
  }

  /** Runs a job a step at a time, within the alarms' budgets. `share` is the part of the stage that it stands for. */
  private async drive<T>(job: Job<T>, share = 1): Promise<T> {
    for (;;) {
      await this.parts.budget.step();
      await awaitTurn();
      const step = await job.next();
      if (step.done) return step.value;
      this.done = step.value * share;
    }
  }

  /** The link graph, and the audit's sketches and cases, do not fit in memory, so they go to the store in pieces. */
  private get pieces(): ChunkStore {
    const { store, writer } = this.parts;
    return {
      put(name, index, bytes) {
        store.savePiece(name, index, bytes);
        return writer.countPiece(bytes.length);
      },
      get: (name, index) => writer.flushPieces().then(() => store.loadPiece(name, index)),
    };
  }

  private async rank(fetched: FetchedParts): Promise<Ranking<RepeatedBlocks>> {
    const { row, checkpoint, store, writer, urls, pageSpeed } = this.parts;
    // A sitemap that lists one spelling of a page lists the page.
    for (let id = 0; id < urls.size; id++) {
      const entry = urls.state(id) === "alias" && !urls.sitemapEntry(urls.target(id)) && urls.sitemapEntry(id);
      if (entry) urls.listInSitemap(urls.target(id), entry.priority, entry.lastmod);
    }
    const facts = { startId: checkpoint.startId, complete: hasWholeGraph(urls, row, checkpoint) };
    const gathered = gatheredCrawl(fetched, facts, this.batchCharacters);
    const isLarge = urls.size > SORTED_ON_REQUEST;
    // These come first, while the ranks take no memory yet.
    if (isLarge) for (const sort of ["url", "title"] as const) await this.storeOrder(gathered, sort);
    const ranked = await this.drive(rankCrawl(gathered, this.pieces));
    const repeated = await this.drive(findRepeatedBlocks({ ...gathered, ...ranked }));
    const ranking: Ranking<RepeatedBlocks> = { ...ranked, ...facts, repeated };

    ranking.sitemapStarts = await this.splitSitemap(fetched, gathered, ranking);
    ranking.sitemapParts = ranking.sitemapStarts.length;
    const stageWordCounts = await this.countWords(gathered);
    // This comes last, so that no reader that began before this engine can still be loading the old URL log.
    await this.drive(store.compactUrls(urls, (stage) => writer.commit({}, stage)));

    for (const _ of store.saveRanking(ranking)) await writer.commit();
    checkpoint.stage = pageSpeed && !row.cancelled && this.isAudited ? "first-audit" : "audit";
    stageWordCounts?.();
    if (isLarge) await writer.commit();
    return ranking;
  }

  private splitSitemap(
    fetched: FetchedParts,
    gathered: GatheredCrawl,
    ranking: Ranking<RepeatedBlocks>,
  ): Promise<number[]> {
    const { row, checkpoint, isLocal } = this.parts;
    const summary = summarise({ ...gathered, ...ranking }, row, checkpoint, isLocal);
    const unaudited = assemble({ ...fetched, row: { ...row, summary } }, ranking, noAudit());
    return this.drive(findSitemapStarts(storedSource({ ...unaudited, pages: gathered.pages })));
  }

  private async storeOrder(gathered: GatheredCrawl, sort: TextSort): Promise<void> {
    const { store, writer, openScratch } = this.parts;
    const order = pack(await this.drive(textOrder(gathered, sort, openScratch()), 0));
    await writer.commit({}, () => store.save(`by-${sort}`, order));
  }

  private async countWords(gathered: GatheredCrawl): Promise<(() => void) | undefined> {
    if (!this.parts.words) return;
    this.counting = this.parts.words.count(gathered);
    this.parts.reserveMemory(0);
    const stageCounts = await this.drive(this.counting.run());
    this.counting = null;
    return stageCounts;
  }

  private get isAudited(): boolean {
    return isAudited(this.parts.checkpoint, this.parts.row.options);
  }

  private async measurePageSpeed(crawl: StoredCrawl): Promise<void> {
    const { pageSpeed, budget, writer, store, checkpoint, row } = this.parts;
    const fetchInBudget: FetchFunction = async (url, init) => {
      await budget.beginRequest();
      return pageSpeed!.fetch(url, init).finally(() => budget.endRequest());
    };
    const results =
      pageSpeed && !row.cancelled ? await this.drive(runPageSpeed(crawl, pageSpeed.settings, fetchInBudget)) : null;
    budget.throwIfStopped();
    await writer.commit({}, () => {
      checkpoint.stage = "audit";
      store.save("pagespeed", results);
    });
  }

  private async audit(crawl: StoredCrawl): Promise<StoredAudit> {
    const { store, row, isLocal } = this.parts;
    if (!this.isAudited) return noAudit();
    const [checks, pagespeed, earlierCases] = await Promise.all([
      store.load<SiteChecks>("checks"),
      store.load<PageSpeedResult[]>("pagespeed"),
      store.load<CaseIndex>("case-index"),
    ]);
    const gathered = { checks, pagespeed, onCloudflare: !isLocal };
    const cases = new CaseWriter(this.pieces, crawl.urls, earlierCases);
    const settings = { ...row.options, ...row.reaudit };
    const { report, affected, fixOfGroup } = await this.drive(
      auditCrawl(crawl, gathered, settings, cases, this.pieces),
    );
    return { report, affected, caseIndex: await cases.finish(fixOfGroup) };
  }

  private async saveResults(crawl: StoredCrawl, audit: StoredAudit, change: CrawlChange): Promise<void> {
    const { row, checkpoint, writer, store, isLocal } = this.parts;
    this.parts.updateActiveTime();
    const cost = { ...checkpoint.cost, rowsWritten: checkpoint.cost.rowsWritten + writer.lastRowsWritten };
    // An audit that is run again leaves the crawl's own figures as they were.
    const summary = row.summary ?? summarise(crawl, row, { ...checkpoint, cost }, isLocal);
    await writer.commit({ summary, audit: audit.report && summariseAudit(audit.report), ...change }, () =>
      store.saveAudit(audit),
    );
  }
}
