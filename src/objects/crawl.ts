import { DurableObject } from "cloudflare:workers";
import type { UploadStep } from "../crawl/attachments/attach";
import type { NewCrawl } from "../crawl/create";
import { JobReader } from "../crawl/firecrawl/job-reader";
import { Lifecycle, type OtherObjects } from "../crawl/lifecycle";
import { Queries } from "../crawl/results/queries";
import { openCrawl } from "../crawl/results/stored";
import { PageStream } from "../crawl/results/stream";
import { statusOf } from "../crawl/status";
import { wordReport, wordSource } from "../crawl/words/report";
import type { CrawlSpec } from "../engine/checkpoint";
import type { FeedOptions } from "../export/changes";
import { type ForeignRequest, writeForeign } from "../export/foreign/write";
import { leftOutNotice } from "../export/listing";
import type { Selection } from "../export/stored/source";
import { type ExportOptions, sitemapParts, writeExport } from "../export/write";
import { checkTrackable, longRead, pairRead } from "../memory/shares";
import type { CrawlStatus, Why } from "../model/api";
import type { AuditReport, AuditSummary } from "../model/audit";
import type { Comparison } from "../model/compare";
import type { Completeness } from "../model/completeness";
import type { Summary } from "../model/export";
import { FORMATS, type Format } from "../model/formats";
import { type JsonText, toJson } from "../model/json";
import type {
  Attached,
  AttachmentList,
  Migration,
  Opportunities,
  UploadAnswer,
  UrlHashes,
} from "../model/schemas/attachments";
import type { Segment, SegmentResults, TableList, TableRows } from "../model/schemas/tables";
import type { Imported, SearchProgress, SearchQuery, SearchResults } from "../model/search";
import type { StreamQuery } from "../model/stream";
import type { WordReport } from "../model/word-counts";
import type { ProjectEnv } from "../projects/env";
import { discardCrawl } from "../projects/retention";
import { pendingCheckOf } from "../store/attachments";
import { assertPresent, type CrawlRow } from "../store/crawls";
import type { ListQuery } from "../tables/list";
import type { PageList, PageReport } from "../tables/schemas";
import type { StreamBatch } from "../tables/stream-schemas";
import type { Attaching, OpportunityRequest } from "./attaching";
import { BackgroundTasks, type Polled } from "./background-tasks";
import { Downloads, type Piece } from "./downloads";
import { Importing, type ImportPart } from "./importing";
import type { Project } from "./project";
import { ScratchSpace } from "./scratch";
import { type RowsRequest, type TableExportRequest, TableReads, type TableRequest } from "./table-reads";

interface CrawlEnv extends ProjectEnv {
  PROJECT: DurableObjectNamespace<Project>;
}

/** The first piece of an export. `parts` is the number of files under a sitemap's index. */
export type OpenedExport = Piece & { parts: number; completeness: Completeness["state"]; notice?: string };

/**
 * One crawl. Heavy reads run here too, since a plain request has little CPU. They answer in JSON text, which the
 * Worker passes on without parsing it.
 */
export class Crawl extends DurableObject<CrawlEnv> {
  private readonly life: Lifecycle;
  private readonly queries: Queries;
  private readonly pageStream: PageStream;
  private readonly job: JobReader;
  private readonly tableReads: TableReads;
  private readonly downloads = new Downloads();
  private readonly tasks = new BackgroundTasks();
  private readonly importing = new Importing(this.env, this.ctx.storage);

  constructor(ctx: DurableObjectState, env: CrawlEnv) {
    super(ctx, env);
    // An object that an alarm wakes is not told its name.
    const id = ctx.id.name ?? ctx.storage.kv.get<string>("id") ?? "";
    const scratchSpace = new ScratchSpace(ctx.storage.sql);
    const others: OtherObjects = {
      async stopped({ project }) {
        if (project) await env.PROJECT.getByName(project).crawlStopped(project);
      },
      discard: (other) => discardCrawl(env, other),
      stalled: async ({ project }, reason) =>
        !project || env.PROJECT.getByName(project).crawlStalled(project, id, reason),
    };
    this.life = new Lifecycle(env, ctx.storage, id, others, () => scratchSpace.open());
    this.queries = new Queries(env, this.life);
    this.tableReads = new TableReads(this.queries, scratchSpace, env.DB);
    this.pageStream = new PageStream(env, this.life, this.queries);
    this.job = new JobReader(env, this.life, this.queries);
  }

  override alarm(): Promise<void> {
    return this.life.alarm();
  }

  start(crawl: NewCrawl): Promise<void> {
    return this.life.start(crawl);
  }

  wake(): Promise<void> {
    return this.life.wake();
  }

  async status(waitMs: number): Promise<CrawlStatus> {
    return statusOf(await this.life.waitUntilStopped(waitMs), this.env);
  }

  pause(): Promise<CrawlStatus> {
    return this.life.pause();
  }

  resume(): Promise<CrawlStatus> {
    return this.life.resume();
  }

  continue(spec: CrawlSpec, revision: number): Promise<CrawlStatus> {
    this.tasks.dropAll();
    this.tableReads.dropAll();
    return this.life.continue(spec, revision);
  }

  cancel(): Promise<CrawlStatus> {
    return this.life.cancel();
  }

  audit(settings: { mute?: string[]; thresholds?: Record<string, number> }): Promise<CrawlStatus> {
    return this.life.audit(settings);
  }

  async delete(): Promise<void> {
    this.tableReads.dropAll();
    const check = await pendingCheckOf(this.env.DB, this.ctx.id.name ?? "");
    await this.life.delete();
    if (check) await discardCrawl(this.env, check);
  }

  async pages(query: ListQuery): Promise<JsonText<PageList>> {
    return toJson(await this.queries.pages(query));
  }

  tables(): Promise<JsonText<TableList>> {
    return this.tableReads.list();
  }

  tableRows(request: RowsRequest, waitMs: number): Promise<Polled<JsonText<TableRows>>> {
    return this.tableReads.rows(request, waitMs);
  }

  checkTableQuery(request: TableRequest): Promise<void> {
    return this.tableReads.check(request);
  }

  segments(segments: Segment[], waitMs: number): Promise<Polled<JsonText<SegmentResults>>> {
    return this.tableReads.segments(segments, waitMs);
  }

  async page(url: string | null): Promise<JsonText<PageReport>> {
    return toJson(await this.queries.page(url));
  }

  async stream(query: StreamQuery): Promise<JsonText<StreamBatch>> {
    return toJson(await this.pageStream.next(query));
  }

  async why(url: string): Promise<JsonText<Why>> {
    return toJson(await this.queries.why(url));
  }

  async summary(): Promise<JsonText<Summary>> {
    return toJson((await this.queries.finishedRow()).summary!);
  }

  async findings(): Promise<JsonText<AuditReport>> {
    return toJson(await this.queries.findings());
  }

  /** Compares an earlier crawl with this one. The caller has checked access to both, and that both have results. */
  async compare(before: CrawlRow, waitMs: number): Promise<Polled<JsonText<Comparison>>> {
    const after = await this.queries.finishedRow();
    const key = `compare ${before.id} ${before.revision} ${after.revision}`;
    return this.tasks.poll(key, pairRead(before, after), waitMs, () => this.queries.compare(before, after));
  }

  async words(offset: number, limit: number): Promise<JsonText<WordReport>> {
    return toJson(await wordReport(this.env.DB, await this.queries.finishedRow(), offset, limit));
  }

  async search(query: SearchQuery, waitMs: number): Promise<SearchResults | SearchProgress> {
    const { env, queries, tasks } = this;
    return (await import("./searching")).searchCrawl({ env, storage: this.ctx.storage, queries, tasks }, query, waitMs);
  }

  private async attaching(): Promise<Attaching> {
    return new (await import("./attaching")).Attaching(this.env, this.queries, this.tasks);
  }

  async attachFile(name: string, bytes: Uint8Array, host: string | undefined): Promise<Attached> {
    return (await this.attaching()).addFile(name, bytes, host);
  }

  async attachPart(bytes: Uint8Array, step: UploadStep): Promise<UploadAnswer> {
    return (await this.attaching()).addPart(bytes, step);
  }

  async attachments(): Promise<AttachmentList> {
    return (await this.attaching()).list();
  }

  async urlHashes(): Promise<JsonText<UrlHashes>> {
    return toJson(await (await this.attaching()).urlHashes());
  }

  /** The first fixes, in the order of the traffic at stake. */
  async topFixes(count: number): Promise<Pick<AuditSummary, "topFixes" | "trafficUnit">> {
    const { fixes, trafficUnit } = await this.queries.findings();
    return { topFixes: fixes.slice(0, count).map(({ evidence: _, ...fix }) => fix), trafficUnit };
  }

  async judgeMigration(check: CrawlRow, waitMs: number): Promise<Polled<Migration>> {
    return (await this.attaching()).judge(check, waitMs);
  }

  async opportunities(request: OpportunityRequest, waitMs: number): Promise<Polled<Opportunities>> {
    return (await this.attaching()).opportunities(request, waitMs);
  }

  import(part: ImportPart): Promise<Imported> {
    return this.importing.add(part);
  }

  async export(format: Exclude<Format, "pdf">, selection: Selection, options: ExportOptions): Promise<OpenedExport> {
    const row = await this.queries.finishedRow();
    // These keep a record of each file, or of each folder, until they end.
    if (format === "markdown-zip" || format === "llms") checkTrackable(row, `export as ${format}`);
    let parts = 1;
    let notice: string | undefined;
    const first = await this.downloads.start({
      need: longRead(row),
      verify: () => assertPresent(this.env.DB, row.no),
      write: async () => {
        const words = FORMATS[format].needs && (await wordSource(this.env.DB, row, format));
        const source = await this.queries.source(selection);
        if (format === "sitemap" && !options.part) parts = await sitemapParts(source);
        notice = leftOutNotice(format, source);
        return writeExport(format, source, { ...options, words });
      },
    });
    return { ...first, parts, notice, completeness: row.summary!.completeness.state };
  }

  /** What differs from an earlier crawl. The caller has checked access to both, and that the earlier one has results. */
  async exportChanges(before: CrawlRow, options: FeedOptions): Promise<OpenedExport> {
    const row = await this.queries.finishedRow();
    const first = await this.downloads.start({
      need: pairRead(before, row),
      verify: async () => {
        for (const { no } of [before, row]) await assertPresent(this.env.DB, no);
      },
      write: async () => {
        const { writeChanges } = await import("../export/changes");
        return writeChanges(await openCrawl(this.env.DB, before), await this.queries.open(row), options);
      },
    });
    return { ...first, parts: 1, completeness: row.summary!.completeness.state };
  }

  async exportTables(request: TableExportRequest): Promise<OpenedExport> {
    const row = await this.queries.finishedRow();
    let notice: string | undefined;
    const first = await this.downloads.start({
      need: longRead(row),
      verify: () => assertPresent(this.env.DB, row.no),
      ...this.tableReads.download(row, request, (told) => (notice = told)),
    });
    return { ...first, parts: 1, notice, completeness: row.summary!.completeness.state };
  }

  /** The results in another product's shape. */
  async foreign(request: ForeignRequest): Promise<Piece> {
    const { no } = await this.life.row();
    return this.downloads.start({
      need: longRead(),
      verify: () => assertPresent(this.env.DB, no),
      write: async () => writeForeign(request, (query) => this.queries.pages(query), this.job),
    });
  }

  nextPiece(cursor: string): Promise<Piece> {
    return this.downloads.next(cursor);
  }

  measureDownload(cursor: string): ReturnType<Downloads["measure"]> {
    return this.downloads.measure(cursor);
  }

  cancelDownload(cursor: string): void {
    this.downloads.cancel(cursor);
  }
}
