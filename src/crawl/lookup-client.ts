import { Client } from "../engine/hosts/client";
import { Credentials } from "../engine/hosts/credentials";
import { InvocationBudget } from "../engine/invocation-budget";
import type { CrawlOptions } from "../model/options";
import { Problem } from "../model/problem";
import type { EngineEnv } from "./env";
import { Network } from "./network";

const REQUESTS = 30;
const LONGEST_WAIT_MS = 2000;

/** For a caller who waits. There is no next alarm, so it gives up where a crawl would wait for one. */
class SingleInvocation extends InvocationBudget {
  override beginRequest(): Promise<void> {
    if (!this.isSpent) return super.beginRequest();
    const sentence = "This needs more requests than one call may make; crawl the site instead.";
    return Promise.reject(new Problem("unavailable", sentence));
  }

  override sleepUntil(until: number): Promise<void> {
    return super.sleepUntil(Math.min(until, Date.now() + LONGEST_WAIT_MS));
  }
}

/** A client for a few requests outside any crawl, under the same rules as a crawl's. */
export async function lookupClient(env: EngineEnv, options: CrawlOptions, isAnonymous: boolean): Promise<Client> {
  const budget = new SingleInvocation(REQUESTS);
  budget.open();
  return new Client(new Network(env, { hasToken: !isAnonymous }), options, budget, await Credentials.open(options));
}
