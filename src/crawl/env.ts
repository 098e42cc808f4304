import type { Settings } from "../model/settings";

/** The part of Cloudflare's Browser Run binding that is used. The pinned Workers types do not have these methods yet. */
export interface BrowserRunBinding {
  launch(options: {
    keepAlive: number;
    guardrails: { allowedDomains: string[] };
  }): Promise<{ sessionId: string; webSocket: Fetcher }>;
  closeSession(sessionId: string): Promise<unknown>;
}

/** What the engine needs of the Worker's bindings. */
export interface EngineEnv extends Settings {
  DB: D1Database;
  HOST: { getByName(host: string): { reserve(gapMs: number): Promise<number> } };
  /** Cloudflare only: Browser Run. */
  BROWSER?: BrowserRunBinding;
  /** Local only: the machine's own browser. */
  CHROMIUM?: Fetcher;
  /** Local only: a network that reaches the private start addresses. */
  PRIVATE?: Fetcher;
  /** Local only: a network that reaches the public web and the ranges of `serve --allow-private`. */
  ALLOWED_RANGES?: Fetcher;
  /** Local only: sends a request through an HTTP proxy. */
  PROXY?: Fetcher;
}
