// The order in which one long file gives a site's pages, so that a reader who stops early has had the best of it.
import { estimateTokenCount } from "tokenx";
import type { ExportPage } from "../tables/pages";
import type { ExportSource } from "../tables/source";
import { markdownUrl } from "./escape";
import { withoutLinkTargets } from "./link-targets";

/** A page with more than this share of its text in links is an index. */
const INDEX_SHARE = 0.5;
/** So is a list or a table with this share of its lines holding a link, as an index with descriptions has. */
const INDEX_LINES = 0.7;
/** The sitemap does not treat these as legal pages, but a reader has as little use for them. */
const LICENCE = /\/(licen[cs]es?|copyright|copying|disclaimer|legal(-?notice)?)(\.\w+|\/)?$/i;
/** Less text than this is a form or a notice. */
const LEAST_CHARACTERS = 300;
/** A sentence or two. */
const LEAST_INTRODUCTION = 100;
/** How much of the pages that come last may wait in memory. With more, the site is read a second time. */
const HELD_CHARACTERS = 4_000_000;
const MOST_SECTIONS = 50;
/** The most of a budget that one section's index may take. */
const INDEX_BUDGET_SHARE = 0.05;

const isEntry = (line: string): boolean => /^\s*([-|]|\d+\.) /.test(line);

function isListOfLinks(markdown: string): boolean {
  const lines = markdown.split("\n").filter((line) => /\p{L}/u.test(line));
  return lines.filter((line) => isEntry(line) && line.includes("](")).length > INDEX_LINES * lines.length;
}

const isSmallPrint = ({ url, isLegal }: ExportPage): boolean => isLegal || LICENCE.test(url);

/** Whether a page has some paragraphs besides its lists, as a section's first page has and a bare index has not. */
function hasIntroduction(page: ExportPage): boolean {
  const paragraphs = (page.content ?? "").split("\n").filter((line) => !isEntry(line) && !line.startsWith("#"));
  const { text, linked } = withoutLinkTargets(paragraphs.join("\n"));
  return !isSmallPrint(page) && text.replace(/[\s|]+/g, " ").length - linked >= LEAST_INTRODUCTION;
}

/** The pages that markdown links to, each once. */
const linkTargetsOf = (markdown: string): string[] => [...new Set(markdown.match(/(?<=\]\()https?:[^\s#)]+/g))];

/** Whether a page says something of its own, unlike an index, a licence or a search form. */
function isContent(page: ExportPage): boolean {
  const { content = "" } = page;
  if (isSmallPrint(page) || isListOfLinks(content)) return false;
  const { text, linked } = withoutLinkTargets(content);
  const letters = text.replace(/^[\s>*+|-]+/gm, "").length;
  return letters >= LEAST_CHARACTERS && linked <= INDEX_SHARE * letters;
}

/** The pages of content by priority, and then the others by priority. */
async function* contentFirst(source: ExportSource): AsyncIterable<ExportPage[]> {
  const [later, held] = [new Set<string>(), [] as ExportPage[]];
  let characters = 0;
  for await (const batch of source.pages(["content"], "priority")) {
    for (const page of batch.filter((page) => !isContent(page))) {
      later.add(page.url);
      // A row takes about a thousand characters beside its content.
      characters += 1000 + (page.content?.length ?? 0);
      if (characters <= HELD_CHARACTERS) held.push(page);
    }
    yield batch.filter(({ url }) => !later.has(url));
  }
  yield held;
  for (const { url } of held.splice(0)) later.delete(url);
  if (later.size === 0) return;
  for await (const batch of source.pages(["content"], "priority")) yield batch.filter(({ url }) => later.has(url));
}

/** The start page, and then the pages that its content links to and that introduce something, in its order. */
async function openingPages(source: ExportSource, tokens: number): Promise<ExportPage[]> {
  const sections: { page: ExportPage; place: number }[] = [];
  let [start, linked, characters] = [null as ExportPage | null, [] as string[], 0];
  const fits = ({ content = "" }: ExportPage): boolean => estimateTokenCount(content) <= INDEX_BUDGET_SHARE * tokens;
  for await (const batch of source.pages(["content"])) {
    if (!start && batch[0]) {
      if (batch[0].url !== source.summary.startUrl) return [];
      start = batch[0];
      linked = linkTargetsOf(start.content ?? "").slice(0, MOST_SECTIONS);
    }
    for (const page of batch) {
      const spellings = [page, ...page.redirectChain].map(({ url }) => markdownUrl(url));
      const place = linked.findIndex((url) => spellings.includes(url));
      if (page === start || place < 0 || !(isContent(page) || (hasIntroduction(page) && fits(page)))) continue;
      characters += page.content!.length;
      if (characters <= HELD_CHARACTERS) sections.push({ page, place });
    }
    // Pages come in the order that they were found, so the start page's links are over once a deeper page comes.
    if (start && (linked.length === 0 || batch.some(({ depth }) => (depth ?? 2) > 1))) break;
  }
  return start ? [start, ...sections.sort((a, b) => a.place - b.place).map(({ page }) => page)] : [];
}

/** `tokens` is the file's budget, if it has one. */
export async function* inReadingOrder(source: ExportSource, tokens = Infinity): AsyncIterable<ExportPage[]> {
  const opening = await openingPages(source, tokens);
  const given = new Set(opening.map(({ url }) => url));
  yield opening.splice(0);
  for await (const batch of contentFirst(source)) yield batch.filter(({ url }) => !given.has(url));
}
