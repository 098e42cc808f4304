import { describeCause, FetchFailure } from "../../web/fetch-failure";
import { hostOf } from "../../web/url";
import type { GetText } from "../../web/wordpress";
import type { Client } from "../hosts/client";
import type { RobotsFiles } from "../hosts/robots-files";

const TEXT_BYTES = 4 * 1024 * 1024;

/** Fetches a site's own API, as far as robots.txt allows. */
export const textGetter =
  (client: Client, robots: RobotsFiles, isOwn: (url: string) => boolean): GetText =>
  async (url, method) => {
    const none = (text: string): Awaited<ReturnType<GetText>> => ({ status: 0, headers: {}, text });
    if (!isOwn(url)) return none(`it is on another host, ${hostOf(url)}`);
    try {
      const refusal = await robots.refusal(url);
      const advice = refusal?.state === "robots" ? "; on your own site, use `ignoreRobots`" : "";
      if (refusal) return none(`${refusal.detail?.note}${advice}`);
      const response = await client.follow(url, { method }, 3, (next) => isOwn(next) && !robots.knownRefusal(next));
      const text = await response.text(TEXT_BYTES).finally(() => response.close());
      return { status: response.status, headers: response.headers, text };
    } catch (error) {
      if (error instanceof FetchFailure) return none(describeCause(error.cause));
      throw error;
    }
  };
