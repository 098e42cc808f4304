import type { Settings } from "../model/settings";

/** What the engine needs of the Worker's bindings. */
export interface EngineEnv extends Settings {
  DB: D1Database;
  HOST: { getByName(host: string): { reserve(gapMs: number): Promise<number> } };
  /** Local only: a network that reaches the private start addresses. */
  PRIVATE?: Fetcher;
  /** Local only: a network that reaches the public web and the ranges of `serve --allow-private`. */
  ALLOWED_RANGES?: Fetcher;
  /** Local only: sends a request through an HTTP proxy. */
  PROXY?: Fetcher;
}
