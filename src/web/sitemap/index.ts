import { getEncoding } from "encoding-sniffer/sniffer";
import { LIMITS } from "../../model/limits";
import type { SitemapEntry } from "../../model/site";
import { grouped } from "../../model/wording";
import { type Bytes, peek, unzipped } from "../unzip";
import { feedEntries, isAbsolute, plainEntry, sitemapEntries } from "./entry";
import { LineSplitter, type Splitter, XmlSplitter } from "./split";

export { w3cDate } from "../date";

export interface SitemapEnd {
  /** Null if the file is not a sitemap. */
  kind: "urlset" | "index" | "feed" | "text" | null;
  /** Bytes read, after unzipping. */
  bytes: number;
  /** Why the file was not read to its end, as a sentence. */
  error: string | null;
}

interface Format {
  kind: SitemapEnd["kind"];
  splitter: Splitter;
  read(text: string): SitemapEntry[];
}

/** The format is recognised from this many bytes at the start. */
const HEAD_BYTES = 8192;
const ROOT = /<(?:!doctype\s+html|html|head|body|(\w{1,20}:)?(urlset|sitemapindex|rss|feed|rdf))(?=[\s/>])[^<>]*/i;
/** XML may start with a warning, which PHP prints before the root element. */
const XML_START = /^\s*(<|(PHP )?(Warning|Notice|Deprecated)\b)/;

function textEntries(line: string): SitemapEntry[] {
  const loc = line.trim();
  return isAbsolute(loc) ? [plainEntry(loc)] : [];
}

function formatOf(head: string): Format | null {
  if (!XML_START.test(head)) {
    const lines = head.split(/[\r\n]+/).filter((line) => /^\s*[^#\s]/.test(line));
    const urls = lines.flatMap(textEntries).length;
    return urls && urls * 2 >= lines.length ? { kind: "text", splitter: new LineSplitter(), read: textEntries } : null;
  }
  const [tag = "", prefix = "", written] = ROOT.exec(head.replace(/<!--.*?(-->|$)/gs, "")) ?? [];
  const name = written?.toLowerCase();
  if (!name) return null;
  const split = (entryNames: string): Splitter => new XmlSplitter(prefix + name, prefix, entryNames, tag.endsWith("/"));
  if (name !== "urlset" && name !== "sitemapindex") {
    return { kind: "feed", splitter: split("item|entry"), read: (xml) => feedEntries(xml, prefix) };
  }
  const isIndex = name === "sitemapindex";
  return {
    kind: isIndex ? "index" : "urlset",
    splitter: split("url|sitemap"),
    read: (xml) => sitemapEntries(xml, prefix, isIndex),
  };
}

export async function* chunksOf(reader: ReadableStreamDefaultReader<Uint8Array>): Bytes {
  for (let read = await reader.read(); !read.done; read = await reader.read()) yield read.value;
}

async function* entriesOf(source: Bytes, end: SitemapEnd): AsyncGenerator<SitemapEntry[], void> {
  const [head, whole] = await peek(unzipped(source, LIMITS.sitemapBytes), HEAD_BYTES);
  const encoding = getEncoding(head, { defaultEncoding: "utf-8" });
  const format = formatOf(new TextDecoder(encoding).decode(head));
  if (!format) {
    end.bytes = head.length;
    // The head may be short because the stream failed. Reading on throws that error.
    if (head.length < HEAD_BYTES) for await (const _ of whole);
    return;
  }
  end.kind = format.kind;
  const { splitter, read } = format;
  const decoder = new TextDecoder(encoding);
  let left: number = LIMITS.trackedUrls;
  function* batch(texts: string[]): Generator<SitemapEntry[]> {
    const entries = texts.slice(0, Math.max(left, 0)).flatMap(read);
    left -= texts.length;
    if (entries.length) yield entries;
  }
  let failure: { error: unknown } | undefined;
  try {
    for await (const chunk of whole) {
      end.bytes += chunk.length;
      yield* batch(splitter.push(decoder.decode(chunk, { stream: true })));
      if (left < 0) break;
    }
  } catch (error) {
    failure = { error };
  }
  yield* batch(splitter.end(!failure));
  if (failure) throw failure.error;
  if (left < 0) throw new Error(`it has more than ${grouped(LIMITS.trackedUrls)} entries`);
  if (splitter instanceof XmlSplitter && !splitter.closed) throw new Error("it ends before its closing tag");
}

/** Streams the entries of a sitemap, an index, a feed or a text list, gzipped or not. It never throws. */
export async function* readSitemap(body: ReadableStream<Uint8Array>): AsyncGenerator<SitemapEntry[], SitemapEnd> {
  const end: SitemapEnd = { kind: null, bytes: 0, error: null };
  let reader: ReadableStreamDefaultReader<Uint8Array> | undefined;
  try {
    reader = body.getReader();
    yield* entriesOf(chunksOf(reader), end);
  } catch (error) {
    const cause = error instanceof Error ? error.message : String(error);
    end.error = `The sitemap was not read to its end: ${cause.replace(/\.$/, "")}.`;
  } finally {
    // Not awaited: one branch of a tee settles only when the other is done too.
    reader?.cancel().catch(() => {});
  }
  return end;
}
