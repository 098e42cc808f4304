// Finds the live page that is closest to a dead URL, by the words of the URL and of each page's URL, title and heading.
import { tryDecodeURIComponent } from "hono/utils/url";
import type { Job, StoredCrawl } from "../../model/stored";
import { isPage, NO_URL } from "../../model/urls";
import { pathOf } from "../../outside/site";
import { originOf } from "../../web/url";
import { isIndexable, isListed } from "../listing";

/** Words that start alike, such as "brewing" and "brewed", count as nearly the same. */
const STEM_LENGTH = 4;
const STEM_CREDIT = 0.6;
/** A word in a page's title or heading counts a little less than one in its URL. */
const TITLE_CREDIT = 0.85;
/** The folders of an old URL say less than its last part, since a new site often has other folders. */
const FOLDER_WEIGHT = 0.25;
/** A page with a lower score is no better than a guess. A page with exactly the URL's words has 1. */
const LOWEST_SCORE = 0.45;
/** A stem that more dead URLs share does not make a page a candidate for them, which bounds the work for each page. */
const MOST_SHARING = 200;
const NOISE = /^(html?|php|aspx?|jsp|cfm|index|default|www|the|and|for|of|to|an?|in|on|id|p)$/;

function wordsOf(text: string): string[] {
  const plain = text
    .replace(/(\p{Ll})(\p{Lu})/gu, "$1 $2")
    .toLowerCase()
    .normalize("NFKD")
    .replace(/[\u0300-\u036f]/g, "");
  // Chinese and Japanese have no spaces, so each character counts as a word.
  const words = plain.match(/[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}]|[\p{L}\p{M}]+|\d+/gu) ?? [];
  return words.filter((word) => !NOISE.test(word)).map((word) => word.replace(/(?<=\p{L}{3})s$/u, ""));
}

const stemOf = (word: string): string => (/^\d/.test(word) ? word : word.slice(0, STEM_LENGTH));

/** The words of a URL's last part with those of its query's values, and the words of its folders. */
function urlWords(url: string): { name: string[]; folders: string[] } {
  const [path, query = ""] = pathOf(url).split("?");
  const parts = path!
    .split("/")
    .map((part) => wordsOf(tryDecodeURIComponent(part)))
    .filter((words) => words.length > 0);
  const values = wordsOf(tryDecodeURIComponent(query.replace(/(^|&)[^=&]*=/g, " ")));
  return { name: values.length > 0 ? values : (parts.pop() ?? []), folders: parts.flat() };
}

interface Candidate {
  id: number;
  name: string[];
  /** How much each word and each stem of the page counts. */
  words: Map<string, number>;
  stems: Map<string, number>;
}

const isLive = (id: number, { ranks, shape }: StoredCrawl): boolean =>
  isListed(id, ranks, shape) && isIndexable(id, ranks, shape.whollyNoindex);

async function* candidatesOf(crawl: StoredCrawl): AsyncIterable<Candidate[]> {
  for await (const batch of crawl.pages(["facts"])) {
    yield batch
      .filter(({ id }) => id !== crawl.startId && isLive(id, crawl))
      .map(({ id, url, facts }) => {
        const { name, folders } = urlWords(url);
        const titled = wordsOf(`${facts.h1 ?? ""} ${facts.title ?? ""}`.slice(0, 400));
        const credits = [
          ...titled.map((word) => [word, TITLE_CREDIT] as const),
          ...[...folders, ...name].map((word) => [word, 1] as const),
        ];
        return {
          id,
          name,
          words: new Map(credits),
          stems: new Map(credits.map(([word, credit]) => [stemOf(word), credit])),
        };
      });
  }
}

/** The nearest folder above a URL that is a live page, other than the home page. */
function parentOf(url: string, crawl: StoredCrawl): number {
  const { urls, startId } = crawl;
  const parts = pathOf(url).split("?")[0]!.split("/").filter(Boolean);
  while (parts.pop() && parts.length > 0) {
    const known = urls.find(`${originOf(urls.url(startId))}/${parts.join("/")}`);
    const id = known === NO_URL ? NO_URL : urls.final(known);
    if (id !== NO_URL && id !== startId && isPage(urls.state(id)) && isLive(id, crawl)) return id;
  }
  return NO_URL;
}

/** For each dead URL, the id of the closest live page of the crawl, or `NO_URL`. It reads the pages' facts twice. */
export async function* suggestPages(deadUrls: string[], crawl: StoredCrawl): Job<Int32Array> {
  const best = new Int32Array(deadUrls.length).fill(NO_URL);
  if (deadUrls.length === 0) return best;
  const wanted = deadUrls.map(urlWords);
  const byStem = new Map<string, { dead: number[]; pages: number }>();
  wanted.forEach(({ name, folders }, at) => {
    for (const stem of new Set([...name, ...folders].map(stemOf))) {
      const entry = byStem.get(stem) ?? { dead: [], pages: 0 };
      byStem.set(stem, entry);
      if (name.some((word) => stemOf(word) === stem)) entry.dead.push(at);
    }
  });

  let pages = 0;
  for await (const batch of candidatesOf(crawl)) {
    pages += batch.length;
    for (const { stems } of batch) for (const stem of stems.keys()) if (byStem.has(stem)) byStem.get(stem)!.pages++;
    yield (0.5 * pages) / crawl.shape.pages;
  }

  /** A rare word says more than a common one. A number that no page has is an old id or a date, and says nothing. */
  function rarity(word: string): number {
    const found = byStem.get(stemOf(word))!.pages;
    return found === 0 && /^\d/.test(word) ? 0 : Math.log(1 + pages / Math.max(found, 1));
  }

  function scoreOf({ name, folders }: (typeof wanted)[number], page: Candidate): number {
    const credit = (word: string): number => page.words.get(word) ?? STEM_CREDIT * (page.stems.get(stemOf(word)) ?? 0);
    let [found, possible] = [0, 0];
    for (const [words, weight] of [
      [name, 1],
      [folders, FOLDER_WEIGHT],
    ] as const) {
      for (const word of words) {
        found += weight * rarity(word) * credit(word);
        possible += weight * rarity(word);
      }
    }
    // Of /green-tea and /green-tea-cake, the first is closer to /old/green-tea.
    const extra = page.name.filter((word) => !name.some((it) => stemOf(it) === stemOf(word))).length;
    return (found / possible) * (1 - (0.3 * extra) / Math.max(1, page.name.length));
  }

  const scores = new Float32Array(deadUrls.length).fill(LOWEST_SCORE);
  const { pageRank } = crawl.ranks;
  let seen = 0;
  for await (const batch of candidatesOf(crawl)) {
    for (const page of batch) {
      const lists = [...page.stems.keys()].map((stem) => byStem.get(stem)?.dead ?? []);
      for (const at of new Set(lists.filter((dead) => dead.length <= MOST_SHARING).flat())) {
        const score = Math.fround(scoreOf(wanted[at]!, page));
        if (!(score > scores[at]! || (score === scores[at] && pageRank[page.id]! > (pageRank[best[at]!] ?? 0))))
          continue;
        scores[at] = score;
        best[at] = page.id;
      }
    }
    seen += batch.length;
    yield 0.5 + (0.5 * seen) / Math.max(1, pages);
  }
  return best.map((id, at) => (id === NO_URL ? parentOf(deadUrls[at]!, crawl) : id));
}
