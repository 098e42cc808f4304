// Stores, lists and removes a crawl's outside data.
import * as z from "zod";
import { trafficTests, type UrlTest } from "../../analysis/traffic";
import type { OpenCrawl } from "../../engine/results/assemble";
import { ATTACHMENT_LIMITS } from "../../model/attachments";
import { newId } from "../../model/id";
import { LIMITS } from "../../model/limits";
import { Problem } from "../../model/problem";
import {
  type Attached,
  type Attachment,
  type AttachmentList,
  DataInfo,
  type DataRow,
} from "../../model/schemas/attachments";
import type { JoinedFile } from "../../outside/join";
import { partsOf } from "../../outside/parts";
import { readFiles } from "../../outside/read";
import { pathHash, Site } from "../../outside/site";
import {
  type AttachmentRow,
  countParts,
  deleteAttachment,
  insertAttachment,
  listAttachments,
  markReady,
  putPart,
} from "../../store/attachments";
import type { CrawlRow } from "../../store/crawls";
import { requestWipe } from "../../store/deletion";
import { parseInput } from "../options";
import { isData, join, rememberJoin } from "./joined";

/** An upload that has not ended after this long is deleted by the next one. */
const ABANDONED_MS = 60 * 60_000;
const MOST_PARTS = 400;

const Part = z.object({ info: DataInfo, rows: z.array(z.array(z.unknown())) });

export interface UploadStep {
  /** Missing for the first part. */
  upload?: string;
  part: number;
  more: boolean;
}

function checkRows(rows: unknown[][], { columns }: DataInfo): asserts rows is DataRow[] {
  const fits = (cell: unknown, at: number): boolean => {
    if (at === 0) return typeof cell === "string" && cell.length <= 2 * LIMITS.urlLength;
    if (columns[at - 1]!.type === "number") return cell === null || Number.isFinite(cell);
    return cell === null || (typeof cell === "string" && cell.length <= ATTACHMENT_LIMITS.cellLength);
  };
  const bad = rows.findIndex((row) => row.length !== columns.length + 1 || !row.every(fits));
  if (bad >= 0) throw new Problem("invalid", `Row ${bad + 1} of the part is not a URL with a value for each column.`);
}

function parsePart(bytes: Uint8Array): z.output<typeof Part> {
  if (bytes.length > ATTACHMENT_LIMITS.partBytes)
    throw new Problem("too-large", `A part may have ${ATTACHMENT_LIMITS.partBytes / 1e6} MB.`);
  try {
    return parseInput(Part, JSON.parse(new TextDecoder().decode(bytes)));
  } catch (error) {
    throw Problem.from(error) ?? new Problem("invalid", "The part is not JSON.");
  }
}

/** A crawl has one Search Console export and one log. Any other table replaces the one with its name. */
const replaces = (info: DataInfo, earlier: DataInfo): boolean =>
  info.kind === earlier.kind && (info.kind !== "table" || info.name === earlier.name);

export function pathHashes({ urls }: OpenCrawl): number[] {
  const hashes: number[] = [];
  for (let id = 0; id < urls.size; id++) if (urls.internal(id)) hashes.push(pathHash(urls.url(id)));
  return hashes;
}

/** The outside data of one finished crawl. A project's run shares it with the project's other runs. */
export class Attachments {
  constructor(
    private readonly db: D1Database,
    private readonly row: CrawlRow,
    private readonly crawl: OpenCrawl,
  ) {}

  private async stored(): Promise<AttachmentRow<DataInfo>[]> {
    return (await listAttachments(this.db, this.row)).filter(isData);
  }

  private view({ id, owner, created_at, info }: AttachmentRow<DataInfo>, file: JoinedFile): Attachment {
    const { matched, unmatched } = file;
    return {
      id,
      ...info,
      createdAt: new Date(created_at).toISOString(),
      shared: owner !== this.row.id,
      columns: file.columns.map(({ name, label, type }) => ({ name, label, type })),
      urls: matched + unmatched,
      matched,
      unmatched,
    };
  }

  private async begin(info: DataInfo): Promise<AttachmentRow<DataInfo>> {
    const { db, row } = this;
    const now = Date.now();
    const upload = { id: newId(), owner: row.project ?? row.id, kind: info.kind, is_ready: 0, created_at: now, info };
    const unfinished = (await this.stored()).filter(({ is_ready }) => !is_ready).reverse();
    const abandoned = unfinished.filter(
      (it, at) => it.created_at < now - ABANDONED_MS || at >= ATTACHMENT_LIMITS.files,
    );
    await db.batch([...abandoned.map(({ id }) => deleteAttachment(db, id)), insertAttachment(db, row, upload)]);
    return upload;
  }

  /** Joins an upload with the crawl, and lets it count unless that shows a fault. */
  private async commit(upload: AttachmentRow<DataInfo>): Promise<Attached> {
    const { db, crawl } = this;
    const { name } = upload.info;
    const earlier = (await this.stored()).filter(({ is_ready }) => is_ready);
    const replaced = earlier.filter(({ info }) => replaces(upload.info, info));
    const kept = earlier.filter((it) => !replaced.includes(it));
    if (kept.length >= ATTACHMENT_LIMITS.files)
      throw new Problem("conflict", `A crawl may have ${ATTACHMENT_LIMITS.files} attached files; remove one first.`);

    const outside = await join(db, crawl, [...kept, upload], upload.info.name);
    const file = outside.files.at(-1)!;
    if (file.foreignHost) {
      const site = new URL(crawl.summary.startUrl).host;
      const advice = `If that is another address of the same site, give ${file.foreignHost} as \`host\``;
      throw new Problem("invalid", `${name} is about ${file.foreignHost}, but this crawl is of ${site}. ${advice}.`);
    }
    const done = await db.batch([
      markReady(db, upload.id, upload.info),
      ...replaced.flatMap(({ id }) => [deleteAttachment(db, id), requestWipe(db)]),
    ]);
    if (done[0]!.meta.changes === 0)
      throw new Problem("not-found", `The crawl was deleted while ${name} was attached.`);
    rememberJoin(crawl, outside);
    return { attachment: this.view(upload, file), replaced: replaced.map(({ info }) => info.name) };
  }

  private async commitOrDiscard(upload: AttachmentRow<DataInfo>): Promise<Attached> {
    try {
      return await this.commit(upload);
    } catch (error) {
      if (Problem.from(error)) await deleteAttachment(this.db, upload.id).run();
      throw error;
    }
  }

  /** Stores one part of a file that the caller has read. The last part attaches the file. */
  async addPart(bytes: Uint8Array, { upload: id, part, more }: UploadStep): Promise<Attached | { upload: string }> {
    const { db } = this;
    const { info, rows } = parsePart(bytes);
    const begun = id === undefined ? undefined : (await this.stored()).find((it) => it.id === id && !it.is_ready);
    if (id !== undefined && !begun) throw new Problem("not-found", "No such upload is under way; send the file again.");
    checkRows(rows, begun?.info ?? info);
    const next = begun ? await countParts(db, begun.id) : 0;
    if (part > next) throw new Problem("invalid", `Part ${next} of the upload has not been sent.`);
    if (part >= MOST_PARTS)
      throw new Problem("too-large", `${info.name} is too large to attach; delete some columns or rows.`);
    const upload = begun ?? (await this.begin(info));
    await putPart(db, upload.id, part, rows).run();
    return more ? { upload: upload.id } : this.commitOrDiscard(upload);
  }

  /** Reads a small file here, for callers that cannot run the reader. */
  async addFile(name: string, bytes: Uint8Array, host: string | undefined): Promise<Attached> {
    const { db, crawl } = this;
    const datasets = await readFiles([{ name, bytes: [bytes] }], {
      site: new Site(crawl.summary.startUrl, host),
      knownPaths: async () => pathHashes(crawl),
      limits: {
        sheet: ATTACHMENT_LIMITS.serverSheetBytes,
        log: ATTACHMENT_LIMITS.serverLogBytes,
        advice: "attach it with `sitewalk attach` or in the web UI, which take larger files",
      },
    });
    if (datasets.length > 1)
      throw new Problem("invalid", `${name} has both logs and a table; send them one at a time.`);
    const { rows, ...info } = datasets.pop()!;
    const upload = await this.begin(info);
    await db.batch([...partsOf(rows.splice(0))].map((part, at) => putPart(db, upload.id, at, part)));
    return this.commitOrDiscard(upload);
  }

  async list(): Promise<AttachmentList> {
    const { crawl } = this;
    const { outside } = crawl;
    const tests = outside && trafficTests(crawl, outside);
    const count = (test: UrlTest | undefined): number | null => {
      if (!test) return null;
      let passed = 0;
      for (let id = 0; id < crawl.urls.size + outside!.unmatched.length; id++) passed += Number(test(id));
      return passed;
    };
    return {
      attachments: (await this.stored()).flatMap((row) => {
        const file = outside?.files.find(({ id }) => id === row.id);
        return file ? this.view(row, file) : [];
      }),
      counts: {
        unmatched: count(tests?.unmatched),
        unlinked: count(tests?.unlinked),
        failing: count(tests?.failing),
        botWaste: count(tests?.botWaste),
        neverFetched: count(tests?.neverFetched),
      },
    };
  }
}
