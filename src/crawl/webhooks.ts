// Posting JSON to an address that a user gave: a project's alerts, and the events of a Firecrawl job.
import { USER_AGENT } from "../model/options";
import { Problem } from "../model/problem";
import { FetchFailure } from "../web/fetch-failure";
import { HttpResponse } from "../web/http";
import { typedUrl } from "../web/url";
import type { EngineEnv } from "./env";
import { Network } from "./network";

const TIMEOUT_MS = 10_000;

/** A command may crawl the private hosts that it was given, but that does not allow a webhook to post to them. */
const networkOf = (env: EngineEnv): Network =>
  new Network({ ...env, SITEWALK_PRIVATE_HOSTS: undefined }, { hasToken: true });

/** Checks a webhook's URL. `instead` says how the receiver can know the sender without a password in the URL. */
export function webhookUrl(env: EngineEnv, typed: string, instead: string): string {
  const url = typedUrl(typed);
  if (url.username || url.password)
    throw new Problem("invalid", `A webhook's URL cannot hold a user name or password; ${instead} instead.`);
  networkOf(env).check(url.href);
  return url.href;
}

/** Posts once. Returns why that failed, or null. */
export async function postJson(
  env: EngineEnv,
  url: string,
  given: Record<string, string>,
  body: string,
): Promise<string | null> {
  const named = Object.entries(given).map(([name, value]) => [name.toLowerCase(), value]);
  const headers = { "user-agent": USER_AGENT, ...Object.fromEntries(named), "content-type": "application/json" };
  const response = new HttpResponse(url);
  try {
    await response.request(networkOf(env).fetch, { method: "POST", headers, body, timeoutMs: TIMEOUT_MS });
    if (response.ok) return null;
    return `The webhook answered ${response.status}${response.location ? ", and redirects are not followed" : ""}.`;
  } catch (error) {
    if (error instanceof FetchFailure) return `The webhook could not be reached: ${error.message}.`;
    throw error;
  } finally {
    response.close();
  }
}
