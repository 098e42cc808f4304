// Link opportunities: the pages whose text mentions a page's subject, and that do not link to that page.
import { isIndexable, isListed } from "../analysis/listing";
import { pageMarkdown } from "../analysis/repeated-blocks";
import type { PageFacts } from "../model/page";
import { FLAG } from "../model/ranks";
import type { Opportunity } from "../model/schemas/attachments";
import type { Job, StoredPage } from "../model/stored";
import { NO_URL } from "../model/urls";
import type { FinishedCrawl } from "../tables/crawl";
import { select, sortIds } from "../tables/ids";
import { findMentions, isLinked, phrasePattern } from "./mentions";

export interface OpportunityQuery {
  /** The id of the page to link to. Without it, that is the page whose heading or title is the phrase, if there is one. */
  target: number;
  phrase: string | undefined;
  /** A page counts as linking only if its content does, so a link in a menu does not rule it out. */
  ignoreMenus: boolean;
}

/** What a scan found. The sentences are read again for the pages that are shown, so that this stays small. */
export interface Found {
  target: number;
  phrases: string[];
  /** With the highest PageRank first. */
  ids: number[];
  linkedFromMenus: number;
}

/** How many of the pages that link to the target are read for the words that they link with. */
const ANCHOR_SOURCES = 200;
const MOST_ANCHORS = 3;
const LONGEST_PHRASE = 80;
const GENERIC_ANCHOR =
  /\b(here|more|this|click|next|prev(ious)?|back|home|continue|comments?|hier|mehr|weiter\w*|zurück|ici|suite|aquí|más)(?!\p{L})|^https?:/iu;

/** A page's subject: its heading, and its title without the site's name. A number before them, as in manuals, is dropped. */
function subjectsOf({ h1, title }: PageFacts): string[] {
  return [h1, title?.split(/\s+[|–—·•»-]\s+/)[0]].flatMap(
    (text) => text?.replace(/^([A-Z]?[\d.]*\.)\s+/, "").trim() || [],
  );
}

/** The page that a link to this URL counts for, after its redirects and its canonical. */
function destinationOf(id: number, { urls, ranks }: FinishedCrawl): number {
  const final = id === NO_URL ? NO_URL : urls.final(id);
  if (final === NO_URL) return id;
  if (ranks.flags[final]! & FLAG.canonicalElsewhere && ranks.canonical[final] !== NO_URL)
    return ranks.canonical[final]!;
  return ranks.duplicateOf[final] === NO_URL ? final : ranks.duplicateOf[final]!;
}

type Linking = StoredPage<"links" | "occurrences">;

/** A page's links to the target. A crawl by version 0.1.0 did not store where a link stands, so each counts as content. */
function linksTo(target: number, page: Linking, crawl: FinishedCrawl): { anchor: string; isInContent: boolean }[] {
  const isToTarget = ({ id }: { id: number }): boolean => destinationOf(id, crawl) === target;
  if (!page.occurrences) return page.links.filter(isToTarget).map(({ anchor }) => ({ anchor, isInContent: true }));
  return page.occurrences.links
    .filter(({ link }) => isToTarget(link))
    .map(({ anchor, position }) => ({ anchor, isInContent: position === "content" }));
}

/** The target's subject, and the words with which the text of other pages most often links to it. */
async function phrasesFor(target: number, sources: number[], crawl: FinishedCrawl): Promise<string[]> {
  const [page] = (await Array.fromAsync(crawl.pages(["facts"], [target]))).flat();
  const counts = new Map<string, number>();
  for await (const batch of crawl.pages(["links", "occurrences"], sources.slice(0, ANCHOR_SOURCES))) {
    for (const { anchor, isInContent } of batch.flatMap((source) => linksTo(target, source, crawl))) {
      if (isInContent && /\p{L}{4}/u.test(anchor) && !GENERIC_ANCHOR.test(anchor))
        counts.set(anchor, (counts.get(anchor) ?? 0) + 1);
    }
  }
  // One link's words may fit only its own sentence, and a single word fits too many. Several links make either a name.
  const anchors = [...counts]
    .filter(([anchor, count]) => count > 1 && (count > 2 || anchor.includes(" ")))
    .sort((a, b) => b[1] - a[1]);
  const all = [...(page ? subjectsOf(page.facts) : []), ...anchors.slice(0, MOST_ANCHORS).map(([anchor]) => anchor)];
  const usable = all.filter((phrase) => phrase.length <= LONGEST_PHRASE && phrasePattern([phrase]));
  return usable.filter((phrase, at) => usable.findIndex((it) => it.toLowerCase() === phrase.toLowerCase()) === at);
}

async function* pageAbout(phrase: string, ids: number[], crawl: FinishedCrawl): Job<number> {
  const pattern = phrasePattern([phrase])!;
  const isPhrase = (subject: string): boolean => !/[\p{L}\p{N}]/u.test(subject.normalize().replace(pattern, ""));
  for await (const batch of crawl.pages(["facts"], ids)) {
    const page = batch.find(({ facts }) =>
      subjectsOf(facts).some((subject) => /\p{L}/u.test(subject) && isPhrase(subject)),
    );
    if (page) return page.id;
    yield 0;
  }
  return NO_URL;
}

/** `inlinksOf` gives the pages that link to a URL. */
export async function* findOpportunities(
  crawl: FinishedCrawl,
  { phrase, ignoreMenus, ...query }: OpportunityQuery,
  inlinksOf: (id: number) => Promise<number[]>,
): Job<Found> {
  const { urls, ranks, shape } = crawl;
  // A link from a page that is not indexed is worth little, and one cannot be added to a PDF.
  const canLink = (id: number): boolean =>
    isListed(id, ranks, shape) && isIndexable(id, ranks, shape.whollyNoindex) && !(ranks.flags[id]! & FLAG.notHtml);
  const pages = sortIds(select(urls.size, canLink), (id) => Math.round(ranks.pageRank[id]! * 1e8), true);
  const target = query.target === NO_URL ? yield* pageAbout(phrase!, pages, crawl) : destinationOf(query.target, crawl);
  const phrases = phrase === undefined ? await phrasesFor(target, await inlinksOf(target), crawl) : [phrase];
  const pattern = phrasePattern(phrases);
  const found: Found = { target, phrases, ids: [], linkedFromMenus: 0 };
  if (!pattern) return found;

  let read = 0;
  for await (const batch of crawl.pages(["content", "blockKeys"], pages)) {
    const mentioning = batch.filter((page) => {
      const markdown = page.id === target ? "" : pageMarkdown(page, crawl.repeated);
      return (
        findMentions(markdown, pattern, page.url).length > 0 && (target !== NO_URL || !isLinked(markdown, pattern))
      );
    });
    const ids = mentioning.map(({ id }) => id);
    if (target === NO_URL) found.ids.push(...ids);
    else if (ids.length > 0) {
      for await (const linking of crawl.pages(["links", "occurrences"], ids)) {
        for (const page of linking) {
          const links = linksTo(target, page, crawl);
          if (links.some(({ isInContent }) => isInContent)) continue;
          if (links.length === 0 || ignoreMenus) found.ids.push(page.id);
          else found.linkedFromMenus++;
        }
      }
    }
    read += batch.length;
    yield read / pages.length;
  }
  return found;
}

/** The rows for some of the pages that a scan found. */
export async function opportunityRows(crawl: FinishedCrawl, phrases: string[], ids: number[]): Promise<Opportunity[]> {
  const rows: Opportunity[] = [];
  for await (const batch of ids.length > 0 ? crawl.pages(["facts", "content", "blockKeys"], ids) : []) {
    for (const page of batch) {
      const mentions = findMentions(pageMarkdown(page, crawl.repeated), phrasePattern(phrases)!, page.url);
      const pageRank = Math.round(crawl.ranks.pageRank[page.id]! * 10_000) / 10_000;
      rows.push({ url: page.url, title: page.facts.title, pageRank, ...mentions[0]!, mentions: mentions.length });
    }
  }
  return rows;
}
