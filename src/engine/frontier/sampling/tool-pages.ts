import { hash32 } from "../../../model/hash";
import type { PageFacts } from "../../../model/page";
import { isToolPage } from "../../../model/page-types";
import { NO_URL } from "../../../model/urls";
import { FIELD } from "../../../store/url-rows";
import type { UrlTable } from "../../../store/url-table";
import { urlKey, withoutQuery } from "../../../web/url";
import type { FetchedPage } from "../../fetch-result";
import { FILE_NAME } from "./anchor-kinds";
import { isToolUrl } from "./known-names";
import { addMiss, ENOUGH, type FamilyRecord, isProven, PROVEN, type Records, type Yield } from "./records";
import { type Standing, stricter } from "./standing";
import {
  companionPattern,
  keyOn,
  nameOf,
  namespacePattern,
  pairsOf,
  queryPattern,
  sectionPattern,
} from "./url-patterns";

/** The URLs with well-known names share one sample. */
const KNOWN_TOOLS = "edit, history, login and special pages";
/** So do the settings of all tool pages. */
const SETTINGS = "queries that only noindex pages link";
/** A section waits once this many of its pages were noindex or canonicalised, and none was indexable since the first. */
const SECTION_MISSES = 5;

const hasMissed = (record: FamilyRecord | undefined): record is FamilyRecord =>
  Boolean(record?.misses) && !isProven(record);

/**
 * Learns which families of URLs keep turning out noindex or canonicalised. There are five kinds:
 * - A companion is about the page that links it, as an edit form is, so a few of them show what all are.
 * - A command is a parameter that nofollow links add to their own page, with a value for each tool, such as `?do=login`.
 * - A setting is a tool page's link to a further one, such as "the last 500 changes". These combine without end.
 * - An upload is a page that shows one picture, and is linked by that file's name.
 * - A section is only a place, such as `/tag/`, and its next page may be indexable. So it waits, and is not
 *   skipped. The exception is a namespace such as `Spezial:`, where only nofollow links on noindex pages lead to a URL.
 */
export class ToolPages {
  /** The namespaces and query patterns of the indexable pages. It is worked out from the URL table when first needed. */
  private indexablePatterns: Set<string> | null = null;

  constructor(
    private readonly urls: UrlTable,
    private readonly records: Records,
  ) {}

  standingOf(id: number, url: string): Standing | null {
    return [
      this.asKnownTool(url),
      this.asCompanion(id, url),
      this.asCommand(id, url),
      this.asSetting(id, url),
      this.asUpload(id, url),
      this.asPartOfSection(id, url),
    ].reduce(stricter);
  }

  private asKnownTool(url: string): Standing | null {
    if (!isToolUrl(url)) return null;
    const record = this.records.get(keyOn(url, KNOWN_TOOLS));
    if (isProven(record)) return null;
    return { status: record && record.points >= ENOUGH ? "sampled" : "doubtful", family: KNOWN_TOOLS };
  }

  private asCompanion(id: number, url: string): Standing | null {
    const family = this.companionOf(id, url);
    const record = family ? this.records.get(keyOn(url, family)) : undefined;
    if (family?.includes("?") && !record && !this.records.isFull) return { status: "untested", family };
    if (!family || !hasMissed(record)) return null;
    return { status: record.points >= ENOUGH && record.pages === 0 ? "sampled" : "doubtful", family };
  }

  private asUpload(id: number, url: string): Standing | null {
    const family = this.uploadOf(id, url);
    const record = family ? this.records.get(keyOn(url, family)) : undefined;
    return family && hasMissed(record) ? { status: record.points >= ENOUGH ? "sampled" : "doubtful", family } : null;
  }

  private uploadOf(id: number, url: string): string | null {
    const section = this.urls.get(id, FIELD.anchorKind) === FILE_NAME && !isToolUrl(url) && sectionPattern(url);
    return section ? `pages of files at ${section}` : null;
  }

  private asCommand(id: number, url: string): Standing | null {
    const family = this.commandOf(id, url);
    const record = family ? this.records.get(keyOn(url, family)) : undefined;
    return family && hasMissed(record) && record.points >= ENOUGH ? { status: "sampled", family } : null;
  }

  /** The family of the first parameter that a nofollow link adds to its own page's URL, if its value is a word. */
  private commandOf(id: number, url: string): string | null {
    const { urls } = this;
    if (!urls.get(id, FIELD.onlyNofollowLinks) || !url.includes("?")) return null;
    const page = urls.requestUrl(urls.from(id));
    const [pairs, own] = [pairsOf(url), pairsOf(page)];
    if (withoutQuery(url) !== withoutQuery(page) || !own.every((pair) => pairs.includes(pair))) return null;
    const added = pairs.find((pair) => !own.includes(pair));
    return added && /=[a-z_-]+$/i.test(added) ? `{page}?${nameOf(added)}={command}` : null;
  }

  private asPartOfSection(id: number, url: string): Standing | null {
    const family = sectionPattern(url);
    const record = family ? this.records.get(keyOn(url, family)) : undefined;
    if (!family || !hasMissed(record)) return null;
    if (record.misses < SECTION_MISSES) return { status: "untested", family };
    const isSampled = record.points >= ENOUGH && this.isInToolNamespace(id, url);
    return { status: isSampled ? "sampled" : "doubtful", family };
  }

  private asSetting(id: number, url: string): Standing | null {
    if (!this.isSetting(id, url)) return null;
    const points = this.records.get(keyOn(url, SETTINGS))?.points ?? 0;
    return { status: points >= ENOUGH ? "sampled" : "doubtful", family: SETTINGS };
  }

  /** Whether a URL was found on a noindex page, and all links to it are nofollow. Search engines do not get there. */
  private isBehindNoindex(id: number): boolean {
    const { urls } = this;
    return urls.get(id, FIELD.onlyNofollowLinks) === 1 && urls.get(urls.from(id), FIELD.noindex) === 1;
  }

  /** Whether a URL is in a namespace that so far only tool pages lead to, as a wiki's user pages and messages are. */
  isInToolNamespace(id: number, url: string): boolean {
    const namespace = this.isBehindNoindex(id) ? namespacePattern(url) : null;
    return namespace !== null && !this.indexable.has(keyOn(url, namespace));
  }

  /** Whether a URL is behind a noindex page, and has a query unlike any indexable page's. */
  private isSetting(id: number, url: string): boolean {
    return this.isBehindNoindex(id) && pairsOf(url).length > 0 && !this.indexable.has(keyOn(url, queryPattern(url)));
  }

  private get indexable(): Set<string> {
    if (!this.indexablePatterns) {
      this.indexablePatterns = new Set();
      for (let id = 0; id < this.urls.size; id++) this.noteIfIndexable(id);
    }
    return this.indexablePatterns;
  }

  private noteIfIndexable(id: number): void {
    const { urls, indexablePatterns } = this;
    if (!indexablePatterns || !urls.get(id, FIELD.indexable)) return;
    const url = urls.requestUrl(id);
    const namespace = namespacePattern(url);
    if (namespace) indexablePatterns.add(keyOn(url, namespace));
    if (pairsOf(url).length > 0) indexablePatterns.add(keyOn(url, queryPattern(url)));
  }

  private companionOf(id: number, url: string): string | null {
    const from = this.urls.from(id);
    return from === NO_URL ? null : companionPattern(url, this.urls.requestUrl(from));
  }

  /** Learns from a fetched page. Call it before the page's canonical is enqueued. */
  observe(id: number, url: string, { facts }: FetchedPage, isView: boolean, yielded: () => Yield): void {
    const { urls, records } = this;
    const from = urls.from(id);
    const isNoindex = urls.get(id, FIELD.noindex) === 1;
    // A copy whose canonical is not known yet has led to a new page.
    const canonical = facts.canonical && urlKey(facts.canonical) !== urlKey(url) ? urls.find(facts.canonical) : NO_URL;
    const isMiss = isNoindex || isView || canonical !== NO_URL;

    if (isToolUrl(url)) {
      records.update(keyOn(url, KNOWN_TOOLS), (record) => {
        if (isMiss || facts.noindex || facts.pageType === "attachment") addMiss(record, 2, yielded());
        else record.pages++;
      });
    }

    urls.set(id, FIELD.indexable, Number(!isMiss));
    this.noteIfIndexable(id);
    if (isMiss && from !== NO_URL && this.isSetting(id, url))
      records.update(keyOn(url, SETTINGS), (record) => addMiss(record, 1, yielded()));

    this.observeCompanion(id, url, facts, isView, yielded);
    const command = isView ? null : this.commandOf(id, url);
    if (command)
      records.update(keyOn(url, command), (record) => {
        if (isNoindex) addMiss(record, 2, yielded());
        else record.pages = PROVEN;
      });

    const upload = this.uploadOf(id, url);
    if (upload)
      records.update(keyOn(url, upload), (record) => {
        if (facts.pageType === "attachment") addMiss(record, 2, yielded());
        else record.pages = PROVEN;
      });

    const section = sectionPattern(url);
    if (!section || (!isMiss && !records.get(keyOn(url, section)))) return;
    records.update(keyOn(url, section), (record) => {
      if (isMiss) addMiss(record, 1, yielded());
      else record.pages = PROVEN;
    });
  }

  private observeCompanion(id: number, url: string, facts: PageFacts, isView: boolean, yielded: () => Yield): void {
    const { urls, records } = this;
    const pattern = this.companionOf(id, url);
    if (!pattern) return;
    const [key, from] = [keyOn(url, pattern), urls.from(id)];
    const isTool = urls.get(id, FIELD.noindex) === 1 || facts.pageType === "attachment" || isToolPage(facts.pageType);
    const hasQuery = pattern.includes("?");
    if (!isTool && !hasQuery && !records.hasRoomForProof(key)) return;
    const text = hash32(`${facts.title} ${facts.textHash}`);
    records.update(key, (record) => {
      // Views are judged by their parameter, and with more care: `?lang=1` may be a copy, and `?lang=2` a translation.
      if (isView) return;
      // A login form is the same whichever page it is to return to.
      const isRepeat = facts.textHash !== null && record.last?.[1] === text;
      if (isRepeat) record.pages = 0;
      // A path earns less than a query, as it may be a translation that is noindex until it is written.
      const points = (hasQuery ? 2 : 0.5) + Number(facts.nofollow);
      if (!isTool && !isRepeat) record.pages++;
      // Several links of one page, such as its chapters, count as one sample.
      else if (record.last?.[0] !== from) addMiss(record, points, yielded());
      record.last = [from, text];
    });
  }
}
