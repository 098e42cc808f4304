import type { RobotsFile } from "../../model/site";
import type { Robots } from "../../web/robots";
import type { Pace } from "./pace";

export interface LoadedRobots {
  file: RobotsFile;
  rules: Robots;
}

/** All that a crawl knows of one host. */
export class Host {
  /** Its robots.txt files by origin, since http and https each have their own. */
  readonly robots = new Map<string, LoadedRobots>();
  /** Why it gets no more requests, as a sentence. */
  closure: string | undefined;
  /** Requests in a row that got no answer. */
  failures = 0;
  /** The last URL that answered well. It is asked again to tell a dead host from a run of bad URLs. */
  lastGoodUrl: string | undefined;
  /** The check of whether it is still up, while one is under way. */
  healthCheck: Promise<void> | undefined;
  /** Its pages that counted towards `maxHostPages`. They are counted only where that option is set. */
  pages = 0;
  pagesUnderWay = 0;

  constructor(
    readonly name: string,
    readonly pace: Pace,
  ) {}
}
