import type { CrawlOptions } from "../../model/options";
import { Problem } from "../../model/problem";
import type { EngineEnv } from "../env";
import { Slice } from "../slice";
import { Client } from "./client";
import { Credentials } from "./credentials";

const FETCHES = 30;
const LONGEST_WAIT_MS = 2000;

/** For a caller who waits: there is no next alarm, so it gives up where a crawl would stand still. */
class OnlySlice extends Slice {
  override admit(): Promise<void> {
    if (!this.isSpent) return super.admit();
    return Promise.reject(
      new Problem("unavailable", "This needs more requests than one call may make; crawl the site instead."),
    );
  }

  override sleepUntil(until: number): Promise<void> {
    return super.sleepUntil(Math.min(until, Date.now() + LONGEST_WAIT_MS));
  }
}

/** A client for a few requests outside any crawl, under the same rules as a crawl's. */
export async function errandClient(
  env: EngineEnv,
  options: CrawlOptions,
  isAnonymous: boolean,
): Promise<[Client, Credentials]> {
  const slice = new OnlySlice(FETCHES);
  slice.open();
  const credentials = await Credentials.open(options);
  return [new Client(env, options, slice, credentials, isAnonymous), credentials];
}
