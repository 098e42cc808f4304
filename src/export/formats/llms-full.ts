import { estimateTokenCount } from "tokenx";
import { counted } from "../../model/wording";
import type { ExportPage } from "../../tables/pages";
import type { ExportSource } from "../../tables/source";
import { article } from "../article";
import { withoutLinkTargets } from "../link-targets";
import type { ExportOptions } from "../options";
import { llmsHead } from "./llms";

/** A page with more than this share of its text in links is an index. */
const INDEX_SHARE = 0.5;
/** So is a list or a table with this share of its lines holding a link, as an index with descriptions has. */
const INDEX_LINES = 0.7;
const LICENCE = /\/(licen[cs]e|copyright|copying|disclaimer|legal)(\.\w+|\/)?$/i;
/** Less text than this is a form or a notice. */
const LEAST_CHARACTERS = 300;
/** How much of the pages that come last may wait in memory. With more, the site is read a second time. */
const HELD_CHARACTERS = 4_000_000;
/** Kept free for the closing sentence. No page of use fits into less either. */
const SPARE_TOKENS = 40;

function isListOfLinks(markdown: string): boolean {
  const lines = markdown.split("\n").filter((line) => /\p{L}/u.test(line));
  const entries = lines.filter((line) => /^\s*([-|]|\d+\.) /.test(line) && line.includes("]("));
  return entries.length > INDEX_LINES * lines.length;
}

/** Whether a page says something of its own, unlike an index, a licence or a search form. */
function isContent({ url, isLegal, content = "" }: ExportPage): boolean {
  if (isLegal || LICENCE.test(url) || isListOfLinks(content)) return false;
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

export async function* write(source: ExportSource, { tokens, linkTargets }: ExportOptions): AsyncIterable<string> {
  const head = await llmsHead(source);
  yield head;
  let left = (tokens ?? Number.POSITIVE_INFINITY) - estimateTokenCount(head) - SPARE_TOKENS;
  let written = 0;
  /** A page is written whole or not at all, and a later, shorter one may still fit. */
  function spendOn(page: ExportPage): string {
    const content = linkTargets === false ? withoutLinkTargets(page.content ?? "").text : page.content;
    const text = `\n---\n\n${article({ ...page, content })}`;
    // No token is this long on average, so most pages that do not fit need no count.
    const cost =
      tokens === undefined ? 0 : text.length > 10 * left ? Number.POSITIVE_INFINITY : estimateTokenCount(text);
    if (cost > left) return "";
    left -= cost;
    written++;
    return text;
  }
  for await (const batch of contentFirst(source)) {
    yield batch.map(spendOn).join("");
    if (left < SPARE_TOKENS) break;
  }
  const missing = source.summary.totalPages - written;
  if (tokens !== undefined && missing > 0)
    yield `\n---\n\n${counted(missing, "more page")} did not fit into this file.\n`;
}
