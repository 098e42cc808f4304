import { rankCrawl } from "../../analysis/rank";
import { findRepeatedBlocks, type RepeatedBlocks } from "../../analysis/repeated-blocks";
import { auditCrawl } from "../../audit/audit";
import { countSitemapParts } from "../../export/sitemap";
import { type TextSort, textOrder } from "../../export/stored/list";
import { storedSource } from "../../export/stored/source";
import type { PageSpeedResult, SiteChecks } from "../../model/checks";
import { setting } from "../../model/settings";
import type { SiteFacts } from "../../model/site";
import type { GatheredCrawl, Job, StoredCrawl } from "../../model/stored";
import type { CrawlChange } from "../../store/crawls";
import { pack } from "../../store/packing";
import {
  loadRanking,
  noAudit,
  packAudit,
  putAudit,
  putRanking,
  type Ranking,
  type StoredAudit,
} from "../../store/results";
import { compactUrlLog } from "../../store/url-log";
import { isAudited } from "../checkpoint";
import { Network } from "../fetch/network";
import type { Work } from "../gathering";
import { READ_BATCH } from "../memory";
import type { WordCounting } from "../words/counting";
import { runPageSpeed } from "./pagespeed";
import { assemble, chunkStore, gatheredCrawl, loadSite, remember } from "./stored";
import { hasWholeGraph, summarise, summariseAudit } from "./summary";

/** A larger crawl has its orders by URL and title stored; a smaller one works them out when asked. */
export const SORTED_ON_REQUEST = 3000;
/** The graph, and the audit's columns. */
const PAGE_BYTES = 300;

/** Turns what was gathered into results. Each stage is stored as it ends, and is begun again after a crash. */
export class Finaliser {
  /** How far the stage is, from 0 to 1. */
  done = 0;
  private site!: SiteFacts;
  private counting: WordCounting | null = null;

  constructor(private readonly work: Work) {}

  /** What it takes on top of the URL table. PageSpeed takes minutes, and hardly any memory. */
  get heldBytes(): number {
    const { stage, counted } = this.work.state;
    return stage === "pagespeed" ? 0 : counted * PAGE_BYTES + (this.counting?.heldBytes ?? 0);
  }

  async run(): Promise<void> {
    const { env, row, state, ledger, urls, reserve } = this.work;
    reserve(0);
    this.site = await loadSite(ledger.chunks);
    const ranking = state.stage === "rank" ? await this.rank() : (await loadRanking<RepeatedBlocks>(ledger.chunks))!;
    const crawl: StoredCrawl = {
      ...gatheredCrawl(env.DB, row, urls, this.site, ranking, READ_BATCH.running),
      ...ranking,
    };
    if (state.stage === "first-audit") {
      // The results are published before PageSpeed, which may take minutes, is asked.
      const audit = await this.audit(crawl);
      state.stage = "pagespeed";
      await this.publish(crawl, ranking, audit, {});
    }
    if (state.stage === "pagespeed") {
      await this.pageSpeed(crawl);
      reserve(0);
    }
    const audit = await this.audit(crawl);
    const progress = {
      ...row.progress,
      phase: "done" as const,
      percent: 100,
      crawled: state.counted,
      current: null,
      secondsLeft: null,
    };
    await this.publish(crawl, ranking, audit, {
      state: row.cancelled ? "cancelled" : "complete",
      reason: null,
      progress,
      ...(row.reaudit && { options: { ...row.options, ...row.reaudit }, reaudit: null }),
    });
  }

  /** Runs a job a step at a time, within the alarms' allowances. */
  async drive<T>(job: Job<T>): Promise<T> {
    for (;;) {
      await this.work.slice.step();
      const step = await job.next();
      if (step.done) return step.value;
      this.done = step.value;
    }
  }

  private async rank(): Promise<Ranking<RepeatedBlocks>> {
    const { env, row, state, ledger, urls } = this.work;
    const { chunks } = ledger;
    for (let id = 0; id < urls.size; id++) {
      const entry = urls.state(id) === "alias" && !urls.sitemapEntry(urls.target(id)) && urls.sitemapEntry(id);
      if (entry) urls.listInSitemap(urls.target(id), entry.priority, entry.lastmod);
    }
    const facts = {
      startId: state.startId,
      complete: hasWholeGraph(urls, row, state),
    };
    const gathered = gatheredCrawl(env.DB, row, urls, this.site, facts, READ_BATCH.running);
    const store = chunkStore(chunks, (statement, size) => ledger.stagePiece(statement, size));
    const get: typeof store.get = async (name, index) => {
      await ledger.storePieces();
      return store.get(name, index);
    };
    const ranked = await this.drive(rankCrawl(gathered, { ...store, get }));
    const repeated = await this.drive(findRepeatedBlocks({ ...gathered, ...ranked }));
    const ranking: Ranking<RepeatedBlocks> = { ...ranked, ...facts, repeated };
    const summary = summarise({ ...gathered, ...ranked }, row, state, env);
    const unaudited = assemble(env.DB, { ...row, summary }, urls, this.site, ranking, noAudit());
    ranking.sitemapParts = await this.drive(countSitemapParts(storedSource({ ...unaudited, pages: gathered.pages })));
    for (const sort of (urls.size > SORTED_ON_REQUEST ? ["url", "title"] : []) as TextSort[]) {
      await ledger.commit({}, chunks.putJson(`by-${sort}`, pack(await this.drive(textOrder(gathered, sort)))));
    }
    const counted = row.options.words ? await this.countWords(gathered) : [];
    // Last, so that no reader that began before this run can still be loading the log.
    await this.drive(compactUrlLog(urls, chunks, (statements) => ledger.commit({}, statements)));
    const asksPageSpeed = setting(env, "SITEWALK_PSI_KEY") && row.user !== null && !row.cancelled && this.isAudited;
    state.stage = asksPageSpeed ? "first-audit" : "audit";
    ledger.stage(...putRanking(chunks, ranking), chunks.clear("graph"), ...counted);
    if (urls.size > SORTED_ON_REQUEST) await ledger.commit();
    return ranking;
  }

  private async countWords(gathered: GatheredCrawl): Promise<D1PreparedStatement[]> {
    this.counting = new (await import("../words/counting")).WordCounting(this.work, gathered);
    this.work.reserve(0);
    const statements = await this.drive(this.counting.run());
    this.counting = null;
    return statements;
  }

  private get isAudited(): boolean {
    return isAudited(this.work.state, this.work.row.options);
  }

  private async pageSpeed(crawl: StoredCrawl): Promise<void> {
    const { env, slice, ledger, state, row } = this.work;
    const settings = {
      key: setting(env, "SITEWALK_PSI_KEY")!,
      endpoint: setting(env, "SITEWALK_PSI_ENDPOINT"),
      concurrency: setting(env, "SITEWALK_PSI_CONCURRENCY"),
    };
    const fetcher = async (url: string, init: RequestInit): Promise<Response> => {
      await slice.admit();
      return new Network(env, { hasToken: true }).fetch(url, init).finally(() => slice.landed());
    };
    const results = settings.key && !row.cancelled ? await this.drive(runPageSpeed(crawl, settings, fetcher)) : null;
    slice.check();
    state.stage = "audit";
    await ledger.commit({}, ledger.chunks.putJson("pagespeed", results));
  }

  private async audit(crawl: StoredCrawl): Promise<StoredAudit> {
    const { env, ledger, row } = this.work;
    if (!this.isAudited) return noAudit();
    const [checks, pagespeed] = await Promise.all([
      ledger.chunks.json<SiteChecks>("checks"),
      ledger.chunks.json<PageSpeedResult[]>("pagespeed"),
    ]);
    const gathered = { checks, pagespeed, onCloudflare: !env.SITEWALK_LOCAL };
    return packAudit(await this.drive(auditCrawl(crawl, gathered, { ...row.options, ...row.reaudit })));
  }

  private async publish(
    crawl: StoredCrawl,
    ranking: Ranking<RepeatedBlocks>,
    audit: StoredAudit,
    change: CrawlChange,
  ): Promise<void> {
    const { env, row, state, ledger, urls } = this.work;
    this.work.clock();
    const cost = { ...state.cost, rowsWritten: state.cost.rowsWritten + ledger.rowsBefore };
    // An audit that is run again leaves the crawl's own figures as they were.
    const summary = row.summary ?? summarise(crawl, row, { ...state, cost }, env);
    const results = { summary, audit: audit.report && summariseAudit(audit.report) };
    await ledger.commit({ ...results, ...change }, putAudit(ledger.chunks, audit));
    remember(row, assemble(env.DB, row, urls, this.site, ranking, audit));
  }
}
