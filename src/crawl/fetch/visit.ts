import { hash32 } from "../../model/hash";
import { NO_URL } from "../../model/urls";
import { resolveFacts } from "../../page/facts";
import { readPage } from "../../page/read";
import { FIELD } from "../../store/url-rows";
import { type Exchange, FetchFailure } from "../../web/http";
import { resolveUrl } from "../../web/url";
import { TIER } from "../frontier/queues";
import { chainStart } from "../frontier/redirect-chain";
import { familyOf } from "../frontier/trap-shapes";
import type { Gathering } from "../gathering";
import { isThrottle } from "./client";
import { download, fileAnswer, pageOutcome, responseOf, WALL_BYTES, wallAnswer } from "./download";
import type { HeldBodies } from "./held-bodies";
import { isGatewayFault } from "./host-health";
import { type Answer, type Outcome, RETRIES } from "./outcome";
import { refreshedHeaders, validators } from "./previous";

const THROTTLED_TRIES = 3;
const ACCEPT = "text/html,application/xhtml+xml,*/*;q=0.8";

export const etagHash = (headers: Record<string, string>): number =>
  headers.etag ? hash32(headers.etag.replace(/^W\//, "")) | 1 : 0;

const answer = (state: Answer["state"], status: number, detail?: Answer["detail"], isTransient?: boolean): Answer => ({
  kind: "answer",
  state,
  status,
  detail,
  isTransient,
});

/** Makes one request. `onSuccess` judges a 2xx or a 304; every other answer means the same for all visits. */
async function ask(
  { client, credentials, health }: Gathering,
  url: string,
  method: "GET" | "HEAD",
  headers: Record<string, string>,
  onSuccess: (exchange: Exchange) => Promise<Outcome> | Outcome,
): Promise<Outcome> {
  const cookieVersion = credentials.version;
  let exchange: Exchange | undefined;
  try {
    exchange = await client.request(url, { method, headers: { accept: ACCEPT, ...headers } });
    const { status, location } = exchange;
    if (exchange.ok || (status === 304 && Object.keys(headers).length > 0)) {
      const outcome = await onSuccess(exchange);
      health.answered(url, true);
      return outcome;
    }
    health.answered(url, false);
    if (isThrottle(status) && !wallAnswer(exchange, new Uint8Array())) client.throttle(exchange);
    const to = location === null ? null : resolveUrl(location, url);
    // A short body is read to its end, which keeps the connection open for the next request.
    const isWorthReading = status >= 400 || (exchange.length ?? WALL_BYTES) < WALL_BYTES;
    const start = isWorthReading ? await exchange.bytes(WALL_BYTES).catch(() => null) : null;
    const wall = wallAnswer(exchange, start?.body ?? new Uint8Array());
    if (wall) return wall;
    if (to)
      return { kind: "redirect", status, to, isRefresh: false, setsCookie: credentials.version !== cookieVersion };
    if (status < 400) {
      const note = exchange.hasGarbledLocation
        ? "The redirect's address is neither UTF-8 nor percent-encoded, so it cannot be read."
        : "The redirect names no http or https URL.";
      return answer("error", status, { note });
    }
    if (status === 429 || (status === 503 && exchange.headers["retry-after"]))
      return answer("throttled", status, undefined, true);
    return answer("error", status, undefined, status === 408 || (status >= 500 && status !== 501));
  } catch (error) {
    if (!(error instanceof FetchFailure)) throw error;
    const { cause } = error;
    if (cause === "private") return answer("private", 0, { cause });
    health.failed(url);
    return answer("failed", 0, { cause }, cause === "connection" || cause === "timeout");
  } finally {
    exchange?.close();
  }
}

async function fetchPage(gathering: Gathering, id: number, url: string, bodies: HeldBodies): Promise<Outcome> {
  const earlier = (await gathering.previous?.page(url)) ?? null;
  const mayReuse =
    earlier && !gathering.options.fresh && !gathering.traps.needsWords(familyOf(url), earlier.document.wordCount);
  const conditions = mayReuse ? validators(earlier.response.headers) : {};
  const outcome = await ask(gathering, url, "GET", conditions, (exchange) => {
    if (exchange.status !== 304) return download(gathering, id, exchange, earlier, bodies);
    const { status, bytes, headers: stored } = earlier!.response;
    const headers = refreshedHeaders(stored, exchange.headers);
    if (!headers) return { kind: "html" };
    return pageOutcome(gathering, url, { ...responseOf(exchange, bytes), status, headers }, earlier!, null, earlier);
  });
  return outcome.kind === "html"
    ? ask(gathering, url, "GET", {}, (exchange) => download(gathering, id, exchange, earlier, bodies))
    : outcome;
}

/** By HEAD, and by a GET that is not read where HEAD fails: some servers refuse only HEAD. */
async function verify(
  gathering: Gathering,
  url: string,
  judge: (exchange: Exchange) => Promise<Outcome> | Outcome,
): Promise<Outcome> {
  const outcome = await ask(gathering, url, "HEAD", {}, judge);
  const isFinal =
    outcome.kind !== "answer" || isThrottle(outcome.status) || ["file", "private"].includes(outcome.state);
  return isFinal ? outcome : ask(gathering, url, "GET", {}, judge);
}

const saysHtml = (exchange: Exchange): boolean => /html/i.test(exchange.headers["content-type"] ?? "");

async function checkedPage(exchange: Exchange): Promise<Outcome> {
  const response = responseOf(exchange, exchange.length ?? 0);
  const read = await readPage({ url: exchange.url, contentType: "text/html", body: new Uint8Array() });
  const facts = resolveFacts(exchange.url, read.document, response.headers);
  return {
    kind: "page",
    state: "checked",
    response,
    facts,
    links: [],
    resources: [],
    blockKeys: [],
    read,
    previous: null,
  };
}

/** Whether a URL that is only being checked was named as a page would be, so that HTML there is one. */
function mayBePage({ urls, scope }: Gathering, id: number): boolean {
  const first = chainStart(urls, id);
  return (
    urls.internal(id) && urls.internal(first) && urls.origin(first) !== "resource" && !scope.refusal(urls.written(id))
  );
}

async function attempt(gathering: Gathering, id: number, url: string, bodies: HeldBodies): Promise<Outcome> {
  const { urls, options } = gathering;
  if (urls.get(id, FIELD.tier) === TIER.check) {
    return verify(gathering, url, (exchange) =>
      saysHtml(exchange) && mayBePage(gathering, id) ? { kind: "html" } : fileAnswer(exchange),
    );
  }
  if (options.headOnly)
    return verify(gathering, url, (exchange) => (saysHtml(exchange) ? checkedPage(exchange) : fileAnswer(exchange)));

  // A listed URL is fetched however it is spelt: its user wants a row for each.
  const twin =
    urls.origin(id) === "list"
      ? NO_URL
      : urls.sibling(id, (other) => ["page", "needs-javascript"].includes(urls.state(other)));
  if (twin !== NO_URL) {
    const outcome = await ask(gathering, url, "HEAD", {}, (exchange) => {
      const [etag, twinEtag] = [etagHash(exchange.headers), urls.get(twin, FIELD.etag)];
      const differs =
        exchange.status !== urls.status(twin) ||
        !saysHtml(exchange) ||
        (etag && twinEtag && etag !== twinEtag) ||
        (exchange.length && exchange.length !== urls.get(twin, FIELD.bytes));
      return differs ? { kind: "html" } : { kind: "alias", of: twin, status: exchange.status };
    });
    if (
      outcome.kind === "alias" ||
      outcome.kind === "redirect" ||
      (outcome.kind === "answer" && isThrottle(outcome.status))
    )
      return outcome;
  }
  return fetchPage(gathering, id, url, bodies);
}

const isOutage = (outcome: Outcome): boolean =>
  outcome.kind === "answer" && (outcome.detail?.cause === "connection" || isGatewayFault(outcome.status));

/** Everything that one URL takes, short of recording it. */
export async function visit(gathering: Gathering, id: number, bodies: HeldBodies): Promise<Outcome> {
  const { urls, client, robots, health, caution } = gathering;
  const url = urls.written(id);
  if (id === caution.culprit) return answer("failed", 0, { cause: "too-heavy" });
  if (client.network.refusal(url)) return answer("private", 0, { cause: "private" });
  const objection = await robots.check(url);
  if (objection) return objection;
  if (gathering.dailyBudget && urls.get(id, FIELD.tier) !== TIER.check && urls.get(id, FIELD.tries) === 0)
    await gathering.dailyBudget.takePage();
  const tries = urls.get(id, FIELD.tries) > 0 ? 1 : THROTTLED_TRIES;
  for (let outcome: Answer | null = null, tried = 0; ; tried++) {
    const closure = await health.closure(url, urls.internal(id));
    if (closure) return outcome ? { ...outcome, isTransient: false } : answer("host-down", 0, { note: closure });
    gathering.current = urls.url(id);
    let next = await attempt(gathering, id, url, bodies);
    // Before a URL is called broken, make sure that it is not the whole server that is restarting.
    if (isOutage(next) && urls.get(id, FIELD.tries) >= RETRIES && urls.internal(id) && (await health.hasComeBack(url)))
      next = await attempt(gathering, id, url, bodies);
    if (next.kind !== "answer" || !next.isTransient || !isThrottle(next.status) || tried + 1 >= tries) return next;
    outcome = next;
  }
}
