import { FIELD } from "../../../store/url-rows";
import type { UrlTable } from "../../../store/url-table";
import type { FetchedPage } from "../../fetch-result";
import { addMiss, ENOUGH, isProven, PROVEN, type Records } from "./records";
import type { Standing } from "./standing";
import { addToolSample } from "./tool-samples";
import { keyOn, pathOf } from "./url-patterns";

const familyOf = (url: string): string => `nofollow pages at ${pathOf(url)}?*`;

/**
 * Learns which scripts a site keeps crawlers away from, as it may a repository's browser: every link to their URLs is
 * nofollow, and their pages say nofollow too. Such pages are tools even if they are indexable.
 */
export class NofollowScripts {
  constructor(
    private readonly urls: UrlTable,
    private readonly records: Records,
  ) {}

  standingOf(id: number, url: string): Standing | null {
    if (!this.mayBelong(id, url)) return null;
    const family = familyOf(url);
    const key = keyOn(url, family);
    const record = this.records.get(key);
    if (!record) return this.records.hasRoomForProof(key) ? { status: "untested", family } : null;
    if (isProven(record)) return null;
    return { status: record.points >= ENOUGH ? "sampled" : "doubtful", family };
  }

  /** A noindex page is left to `ToolPages`, since the same script may serve a wiki's articles. */
  observe(id: number, url: string, { facts }: FetchedPage): void {
    if (!this.mayBelong(id, url) || facts.noindex) return;
    const family = familyOf(url);
    const key = keyOn(url, family);
    if (!this.records.hasRoomForProof(key)) return;
    this.records.update(key, (record) => {
      if (facts.nofollow) {
        // Whatever such a page leads to is behind nofollow as well, so new URLs do not speak for it.
        addMiss(record, 1, "nothing");
        addToolSample(this.urls, id, record, family);
      } else record.pages = PROVEN;
    });
  }

  private mayBelong(id: number, url: string): boolean {
    return this.urls.get(id, FIELD.onlyNofollowLinks) === 1 && url.includes("?");
  }
}
