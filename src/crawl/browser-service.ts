import { type BrowserService, NoBrowser } from "../engine/services";
import type { BrowserRunBinding, EngineEnv } from "./env";

const UPGRADE = { headers: { Upgrade: "websocket" } };
/** Browser Run ends a session after this long without a command. A page may wait a minute for a host's pause. */
const KEEP_ALIVE_MS = 120_000;

const without = (why: string): BrowserService => ({ connect: () => Promise.reject(new NoBrowser(why)) });

/** The machine's own Chromium, which `local/browser-relay.ts` starts. */
const localBrowser = (relay: Fetcher): BrowserService => ({
  async connect() {
    const response = await relay.fetch("http://relay/browser", UPGRADE);
    if (response.webSocket) return { socket: response.webSocket, release() {} };
    const message = await response.text();
    if (response.status === 429) return { retryAfterMs: 500 };
    throw new NoBrowser(message);
  },
});

const browserRun = (binding: BrowserRunBinding): BrowserService => ({
  async connect() {
    let release = (): void => {};
    try {
      // With no allowed domain, the browser can reach nothing by itself. The Worker answers its requests.
      const session = await binding.launch({ keepAlive: KEEP_ALIVE_MS, guardrails: { allowedDomains: [] } });
      release = () => void binding.closeSession(session.sessionId).catch(() => {});
      const response = await session.webSocket.fetch("https://browser-binding.invalid", UPGRADE);
      if (!response.webSocket) throw new Error(`it answered ${response.status}`);
      return { socket: response.webSocket, release };
    } catch (error) {
      release();
      const message = String((error as Error).message).slice(0, 200);
      if (/time limit/i.test(message))
        throw new NoBrowser(
          "Cloudflare's browser time for today is used up. Crawl again tomorrow, or use the Paid plan.",
        );
      if (/\b429\b|rate limit|too many/i.test(message)) return { retryAfterMs: 20_000 };
      throw new NoBrowser(`Cloudflare's Browser Run gave no browser (${message}).`);
    }
  },
});

/** The browser that a caller's crawls get. */
export function browserService({ CHROMIUM, BROWSER }: EngineEnv, hasToken: boolean): BrowserService {
  if (!hasToken) return without("Only callers with a token get a browser.");
  if (CHROMIUM) return localBrowser(CHROMIUM);
  if (BROWSER) return browserRun(BROWSER);
  return without(
    'This server has no browser. Add [browser] with binding = "BROWSER" to wrangler.toml, and deploy again.',
  );
}
