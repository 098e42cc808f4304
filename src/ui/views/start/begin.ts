import type { ProbeReport, Started } from "../../../model/api";
import { api, isProblem } from "../../core/api";
import { refresh } from "../../core/load";
import { navigate } from "../../core/router";
import { rememberCrawl, token } from "../../core/storage";
import type { Options } from "./option-values";

/** A slow probe is not worth the wait: following links suits most sites. */
const PROBE_MS = 8000;

/**
 * The notices from starting a crawl in this tab, by crawl id. Once the crawl is done, its summary repeats the server's.
 */
export const startNotices = new Map<string, string[]>();

export const probe = (options: Options, signal?: AbortSignal): Promise<ProbeReport> =>
  api.call("POST /api/probe", { body: options, signal });

/**
 * The probe's report, or null if it recommends following links. It throws only errors that would also fail the crawl.
 */
export async function otherAdvice(options: Options): Promise<ProbeReport | null> {
  try {
    const report = await probe(options, AbortSignal.timeout(PROBE_MS));
    return report.recommended === "links" ? null : report;
  } catch (error) {
    if (isProblem(error, "invalid", "unreachable", "robots", "private-address")) throw error;
    return null;
  }
}

/** Opens a crawl that has just been started. */
export function showStarted({ id, clamped, notices }: Started, warnings: string[] = []): void {
  if (!token.value) rememberCrawl(id);
  startNotices.set(id, [...new Set([...warnings, ...clamped, ...notices])]);
  refresh();
  navigate(`/crawls/${id}`);
}

export const runProject = async (id: string): Promise<void> =>
  showStarted(await api.call("POST /api/projects/:id/crawls", { id, body: {} }));
