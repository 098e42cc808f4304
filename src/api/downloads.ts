import { waitUntil } from "cloudflare:workers";
import type { Selection } from "../export/stored/source";
import type { ExportOptions } from "../export/write";
import { FORMATS, type Format } from "../model/formats";
import { Problem } from "../model/problem";
import type { Crawl } from "../objects/crawl";
import type { Piece } from "../objects/downloads";
import type { Env } from "../objects/env";
import { crawlOf } from "./crawls";
import type { Call } from "./route";

/** Joins an object's pieces into one stream. A failure midway breaks the stream, so it never passes for a short file. */
export function pipePieces(object: DurableObjectStub<Crawl>, first: Piece): ReadableStream<Uint8Array> | Uint8Array {
  const { cursor } = first;
  if (cursor === null) return first.bytes;
  const { readable, writable } = new IdentityTransformStream();
  const writer = writable.getWriter();
  const pump = async (piece: Piece): Promise<void> => {
    for (; piece.cursor !== null; piece = await object.nextPiece(cursor)) await writer.write(piece.bytes);
    await writer.write(piece.bytes);
    await writer.close();
  };
  // A request ends when its client leaves, but the object must still be told to let the export go.
  waitUntil(pump(first).catch((error) => Promise.allSettled([writer.abort(error), object.cancelDownload(cursor)])));
  return readable;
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

export interface ExportRequest extends Selection, ExportOptions {
  format: Format;
  inline?: boolean;
}

export async function exportCrawl(
  call: Call,
  id: string,
  { format, inline, part, leading, ...selection }: ExportRequest,
): Promise<Response> {
  const { object } = await crawlOf(call, id);
  const first = await object.export(format === "pdf" ? "html" : format, selection, { part, leading });
  const body = pipePieces(object, first);
  const { contentType, fileName } = FORMATS[format];
  const headers = {
    "content-type": contentType,
    "content-disposition": `${inline ? "inline" : "attachment"}; filename="${part ? `sitemap-${part}.xml` : fileName}"`,
    ...(first.parts > 1 && { "sitewalk-parts": String(first.parts) }),
  };
  return new Response(format === "pdf" ? (await print(call.env, await new Response(body).text())).body : body, {
    headers,
  });
}
