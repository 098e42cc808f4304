import { LIMITS } from "../../model/limits";
import type { DocumentFacts, PageRead, PageResponse } from "../../model/page";
import { decodePage, pageEncoding } from "../../page/decode";
import { resolveFacts } from "../../page/facts";
import { readDecoded } from "../../page/read";
import { botWall, isHtml, mayBeWall } from "../../page/wall";
import { keyOf } from "../../store/packing";
import { describeCause, type Exchange } from "../../web/http";
import { cleanUrl } from "../../web/url";
import type { Lease } from "../budget";
import { isAudited } from "../checkpoint";
import type { Gathering } from "../gathering";
import { largeBodies } from "../memory";
import type { HeldBodies } from "./held-bodies";
import type { Answer, FetchedPage, Outcome } from "./outcome";
import type { EarlierPage } from "./previous";

/** A smaller body needs no share of the isolate's budget. */
const SMALL_BODY = 256 * 1024;
export const WALL_BYTES = 16 * 1024;
/** A start that would pass, so that the declared type alone decides. */
const LIKE_HTML = new TextEncoder().encode("<html>");
/** A challenge has a few sentences and hardly a link. */
const WALL = { words: 250, links: 10 };
const HEADER_CHARACTERS = 16 * 1024;

/** `decoded` saves decoding the body's start again. */
export const wallAnswer = (exchange: Exchange, start: Uint8Array, decoded?: string): Answer | null => {
  if (!mayBeWall(exchange.status, exchange.headers, start.length)) return null;
  const text = decoded ?? decodePage({ contentType: "charset=utf-8", body: start.subarray(0, WALL_BYTES) });
  const wall = botWall(exchange.status, exchange.headers, text.slice(0, WALL_BYTES));
  return wall ? { kind: "answer", state: "challenged", status: exchange.status, detail: { note: wall } } : null;
};

export function fileAnswer({ status, headers, length }: Exchange): Answer {
  const detail = {
    contentType: headers["content-type"]?.slice(0, 100),
    bytes: length ?? undefined,
    cacheControl: (headers["cache-control"] ?? (headers.expires && `expires=${headers.expires}`))?.slice(0, 100),
  };
  return { kind: "answer", state: "file", status, detail };
}

export function responseOf(exchange: Exchange, bytes: number): PageResponse {
  const { status, headers, headersMs, elapsedMs } = exchange;
  for (const name in headers) headers[name] = headers[name]!.slice(0, HEADER_CHARACTERS);
  return { status, headers, bytes, headersMs, totalMs: elapsedMs };
}

type Parts = Pick<PageRead, "links" | "resources" | "blockKeys"> & { document: DocumentFacts };

/** A page, or the redirect that it amounts to. */
export function pageOutcome(
  gathering: Gathering,
  url: string,
  response: PageResponse,
  { document, links, resources, blockKeys }: Parts,
  read: PageRead | null,
  earlier: EarlierPage | null,
): Outcome {
  const facts = resolveFacts(cleanUrl(url), document, response.headers);
  if (facts.refresh?.seconds === 0 && cleanUrl(facts.refresh.url) !== cleanUrl(url)) {
    return { kind: "redirect", status: response.status, to: facts.refresh.url, isRefresh: true, setsCookie: false };
  }
  const previous = earlier && { key: keyOf(gathering.previous!.no, earlier.id), textKey: earlier.textKey };
  const state: FetchedPage["state"] = document.shell ? "needs-javascript" : "page";
  return { kind: "page", state, response, facts, links, resources, blockKeys, read, previous };
}

async function readBody(
  gathering: Gathering,
  exchange: Exchange,
  response: PageResponse,
  body: Uint8Array,
  isCut: boolean,
  earlier: EarlierPage | null,
): Promise<Outcome> {
  const { options } = gathering;
  const contentType = exchange.headers["content-type"] ?? null;
  const encoding = pageEncoding({ contentType, body });
  const html = decodePage({ contentType, body }, encoding);
  const audited = isAudited(gathering.state, options);
  const readOptions = { ...options, mainOnly: !options.wholePage, audited, encoding };
  const read = await readDecoded(exchange.url, html, readOptions, contentType);
  const isSlight = read.document.wordCount < WALL.words && read.links.length < WALL.links;
  const wall = wallAnswer(exchange, body, isSlight ? html : "");
  if (wall) return wall;
  await gathering.words?.read(html, response.headers, read);
  if (isCut) read.document.cut.push(`Only the first ${LIMITS.pageBytes / 2 ** 20} MB of the page were read.`);
  return pageOutcome(gathering, exchange.url, response, read, read, earlier);
}

/** A bug of ours that one page brings out. Reading the page again would throw again, so only that URL fails. */
function unreadable(url: string, error: unknown): Answer {
  console.error(`Reading ${cleanUrl(url)} failed:`, error);
  const note = `${describeCause("unreadable")} (${String(error).slice(0, 200).toWellFormed()}).`;
  return { kind: "answer", state: "failed", status: 0, detail: { cause: "unreadable", note } };
}

/** Reads a 2xx answer's body, within the crawl's budget and the isolate's. */
export async function download(
  gathering: Gathering,
  id: number,
  exchange: Exchange,
  earlier: EarlierPage | null,
  bodies: HeldBodies,
): Promise<Outcome> {
  const { options, slice, caution } = gathering;
  const contentType = exchange.headers["content-type"] ?? null;
  if (!isHtml(contentType, LIKE_HTML)) return fileAnswer(exchange);
  const limit = LIMITS.pageBytes;

  let lease: Lease | undefined;
  const reserve = async (): Promise<void> => {
    const bytes = Math.min(exchange.length ?? limit / 2, limit);
    // In this order: the visit that the others wait for may need the lease.
    await bodies.hold(id, bytes);
    lease = await largeBodies.take({ bytes }, options.timeoutMs + 5000, (ms) => slice.sleepUntil(Date.now() + ms));
  };
  const makeRoom = (size: number): Promise<void> | undefined => {
    if (size > SMALL_BODY) return lease ? undefined : exchange.holdUp(reserve());
    return bodies.tryHold(id, size) ? undefined : exchange.holdUp(bodies.hold(id, size));
  };
  try {
    const { body, cut } = await exchange.bytes(limit, makeRoom);
    const response = responseOf(exchange, body.length);
    exchange.close();
    slice.read(body.length);
    gathering.state.bytes += body.length;
    if (!isHtml(contentType, body)) return wallAnswer(exchange, body) ?? fileAnswer(exchange);
    if (caution.visits > 0) await caution.suspect(id);
    return await readBody(gathering, exchange, response, body, cut, earlier).catch((error) =>
      unreadable(exchange.url, error),
    );
  } finally {
    lease?.release();
  }
}
