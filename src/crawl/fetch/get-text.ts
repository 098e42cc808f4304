import { describeCause, FetchFailure } from "../../web/http";
import { hostOf } from "../../web/url";
import type { GetText } from "../../web/wordpress";
import type { Client } from "./client";
import type { RobotsFiles } from "./robots-files";

const TEXT_BYTES = 4 * 1024 * 1024;

/** Fetches a site's own API, as far as robots.txt allows. */
export const textGetter =
  (client: Client, robots: RobotsFiles, isOwn: (url: string) => boolean): GetText =>
  async (url, method) => {
    const none = (text: string): Awaited<ReturnType<GetText>> => ({ status: 0, headers: {}, text });
    if (!isOwn(url)) return none(`it is on another host, ${hostOf(url)}`);
    try {
      const objection = await robots.check(url);
      const advice = objection?.state === "robots" ? "; on your own site, use `ignoreRobots`" : "";
      if (objection) return none(`${objection.detail?.note}${advice}`);
      const exchange = await client.follow(url, { method }, 3, (next) => isOwn(next) && !robots.objection(next));
      const text = await exchange.text(TEXT_BYTES).finally(() => exchange.close());
      return { status: exchange.status, headers: exchange.headers, text };
    } catch (error) {
      if (error instanceof FetchFailure) return none(describeCause(error.cause));
      throw error;
    }
  };
