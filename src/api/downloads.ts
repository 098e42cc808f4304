import { waitUntil } from "cloudflare:workers";
import type { Selection } from "../export/stored/source";
import type { ExportOptions } from "../export/write";
import type { Completeness } from "../model/completeness";
import { FORMATS, type Format } from "../model/formats";
import { COMPLETENESS_HEADER, NEXT_PIECE_HEADER, NOTICE_HEADER, PARTS_HEADER } from "../model/pieces";
import { Problem } from "../model/problem";
import type { Crawl, OpenedExport } from "../objects/crawl";
import type { Piece } from "../objects/downloads";
import type { Env } from "../objects/env";
import type { TableRequest } from "../objects/table-reads";
import { changesRequestOf } from "./changes";
import { crawlOf } from "./crawls";
import type { Call } from "./route";
import { tableExportOf } from "./tables";

type CrawlObject = DurableObjectStub<Crawl>;

/** Joins an export's pieces into one stream. If a piece fails, the stream is aborted. */
export function pipePieces(
  object: CrawlObject,
  first: Piece,
  length?: number,
): ReadableStream<Uint8Array> | Uint8Array {
  const { cursor } = first;
  if (cursor === null) return first.bytes;
  const { readable, writable } = length === undefined ? new IdentityTransformStream() : new FixedLengthStream(length);
  const writer = writable.getWriter();
  const pump = async (piece: Piece): Promise<void> => {
    for (; piece.cursor !== null; piece = await object.nextPiece(piece.cursor)) await writer.write(piece.bytes);
    await writer.write(piece.bytes);
    await writer.close();
  };
  // If the client disconnects, `waitUntil` keeps this alive to tell the Durable Object to free the export.
  waitUntil(pump(first).catch((error) => Promise.allSettled([writer.abort(error), object.cancelDownload(cursor)])));
  return readable;
}

/** Runs an export to its end for its length in bytes. */
async function lengthOf(object: CrawlObject, first: Piece): Promise<number> {
  let length = first.bytes.length;
  for (let { cursor } = first; cursor !== null; ) {
    const measured = await object.measureDownload(cursor);
    length += measured.length;
    cursor = measured.cursor;
  }
  return length;
}

const nextPieceHeader = ({ cursor }: Piece): Record<string, string> => (cursor ? { [NEXT_PIECE_HEADER]: cursor } : {});

/** A later piece of an export that was asked for in pieces. */
export async function exportPiece(call: Call, id: string, cursor: string): Promise<Response> {
  const piece = await (await crawlOf(call, id)).object.nextPiece(cursor);
  return new Response(piece.bytes, {
    headers: { "content-type": "application/octet-stream", ...nextPieceHeader(piece) },
  });
}

async function print(env: Env, html: string): Promise<Response> {
  const printed = await (env.PRINTER?.fetch("http://printer/", { method: "POST", body: html }) ??
    env.BROWSER?.quickAction("pdf", {
      html,
      setJavaScriptEnabled: false,
      rejectRequestPattern: ["^(?!data:)"],
      pdfOptions: { printBackground: true, preferCSSPageSize: true },
    }));
  if (printed?.ok) return printed;
  const cause = printed
    ? (await printed.text()).slice(0, 300)
    : "This server has no browser to print a PDF with; ask for the html format instead.";
  throw new Problem("unsupported", cause);
}

export interface ExportRequest extends Selection, ExportOptions, Partial<TableRequest> {
  format: Format;
  inline?: boolean;
  /** Answer with the first piece only. Each later piece is a request of its own, with its own limit on CPU time. */
  pieces?: boolean;
  /** The id of an earlier crawl. Only what differs from it is written. */
  since?: string;
}

/**
 * The file's name starts with `partial-` if the crawl broke off, since formats such as CSV have no place for a warning.
 */
function fileNameOf({ format, part, table }: ExportRequest, completeness: Completeness["state"]): string {
  if (part) return `sitemap-${part}.xml`;
  const { fileName, extension } = FORMATS[format];
  return `${completeness === "broken" ? "partial-" : ""}${table ? `${table}.${extension}` : fileName}`;
}

export async function exportCrawl(call: Call, id: string, request: ExportRequest): Promise<Response> {
  const { format, inline, pieces, part, leading, language, letterhead, since, tokens, linkTargets, ...selection } =
    request;
  // `order` always has a value, and means nothing without `sort`.
  const { all, order: _, ...narrowing } = selection;
  const { row, object } = await crawlOf(call, id);
  const tables = await tableExportOf(call, row, request);
  const changes =
    since === undefined
      ? null
      : await changesRequestOf(call, row, since, { format, all, tokens, linkTargets }, narrowing);
  async function open(): Promise<OpenedExport> {
    if (changes) return object.exportChanges(...changes);
    if (tables) return object.exportTables(tables);
    const options = { part, leading, language, letterhead, tokens, linkTargets };
    return object.export(format === "pdf" ? "html" : format, selection, options);
  }
  const first = await open();
  const headers = {
    "content-type": FORMATS[format].contentType,
    "content-disposition": `${inline ? "inline" : "attachment"}; filename="${fileNameOf({ ...request, table: tables?.table }, first.completeness)}"`,
    [COMPLETENESS_HEADER]: first.completeness,
    ...(first.notice && { [NOTICE_HEADER]: first.notice }),
    ...(first.parts > 1 && { [PARTS_HEADER]: String(first.parts) }),
  };
  if (format === "pdf") {
    const printed = await print(call.env, await new Response(pipePieces(object, first)).text());
    return new Response(await printed.arrayBuffer(), { headers });
  }
  if (pieces) return new Response(first.bytes, { headers: { ...headers, ...nextPieceHeader(first) } });
  if (call.env.SITEWALK_LOCAL || first.cursor === null) return new Response(pipePieces(object, first), { headers });
  // On Cloudflare a stream that breaks may reach the client as one that ended. So the export is measured first, and a
  // short one then fails by its Content-Length, which Cloudflare keeps only if it may not compress the body.
  const length = await lengthOf(object, first);
  return new Response(pipePieces(object, await open(), length), {
    headers: { ...headers, "content-length": String(length), "cache-control": "no-store, no-transform" },
  });
}
