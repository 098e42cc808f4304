import type { BrowserRunBinding } from "../crawl/env";
import type { Settings } from "../model/settings";
import type { Crawl } from "./crawl";
import type { Follower } from "./follower";
import type { Host } from "./host";
import type { Project } from "./project";

export interface Env extends Settings {
  DB: D1Database;
  /** The web UI's files. */
  ASSETS: Fetcher;
  CRAWL: DurableObjectNamespace<Crawl>;
  FOLLOWER: DurableObjectNamespace<Follower>;
  HOST: DurableObjectNamespace<Host>;
  PROJECT: DurableObjectNamespace<Project>;
  /** Local only: networks that reach the private start addresses and the allowed ranges, and Chromium. */
  PRIVATE?: Fetcher;
  ALLOWED_RANGES?: Fetcher;
  PRINTER?: Fetcher;
  /** Local only: sends a request through an HTTP proxy. */
  PROXY?: Fetcher;
  /** Cloudflare only: renders pages and prints PDFs. */
  BROWSER?: BrowserRun & BrowserRunBinding;
}
