import { load, MarkdownIt } from "./parsers.mjs";

// With references on, a footnote that is only a link would be read as the definition of one.
const parser = new MarkdownIt({ html: true, maxNesting: 100 }).disable("reference");

/** Text that no visitor sees is not missed. */
const HIDDEN = '[hidden], [style*="display:none"], [style*="display: none"]';

/** Only letters are compared, since markdown adds signs and list numbers. */
const lettersOf = (text) => text.normalize().replace(/\P{L}+/gu, "");

function linkKey(text, href, url) {
  const target = URL.canParse(href, url) ? new URL(href, url).href : href;
  return `${lettersOf(text)} ${parser.normalizeLink(target)}`;
}

function tally(keys) {
  const counts = new Map();
  for (const key of keys) counts.set(key, (counts.get(key) ?? 0) + 1);
  return counts;
}

/** A page's paragraphs, and its links inside and outside the content element. Null if it has no such element. */
export function truthOf(html, url, { content, navigation, paragraph = "p" }) {
  const $ = load(html);
  $("script, style, template").remove();
  const linksIn = (scope) =>
    scope
      .find("a[href]")
      .toArray()
      .filter((link) => lettersOf($(link).text()) !== "")
      .map((link) => linkKey($(link).text(), link.attribs.href, url));
  const allLinks = tally(linksIn($.root()));
  if (navigation) $(navigation).remove();
  if ($(content).length === 0) return null;
  const contentLinks = tally(linksIn($(content)));
  $(HIDDEN).remove();
  const paragraphs = $(content)
    .find(paragraph)
    .toArray()
    .filter((element) => $(element).find(paragraph).length === 0)
    .map((element) => lettersOf($(element).text()))
    .filter((letters) => letters !== "");
  const templateLinks = new Set([...allLinks.keys()].filter((key) => allLinks.get(key) > (contentLinks.get(key) ?? 0)));
  return { paragraphs, contentLinks, templateLinks };
}

function readMarkdown(markdown, url) {
  let text = "";
  const links = [];
  let open = null;
  for (const token of parser.parse(markdown, {}).flatMap((block) => block.children ?? block)) {
    if (token.type === "link_open") open = { href: token.attrGet("href"), start: text.length };
    else if (token.type === "link_close") links.push(linkKey(text.slice(open.start), open.href, url));
    else if (token.type !== "image" && token.type !== "html_inline") text += token.content;
  }
  return { letters: lettersOf(text), links };
}

/** How often `part` occurs in `text`, counting no further than `most`. */
function occurrences(text, part, most) {
  let count = 0;
  for (let at = text.indexOf(part); at >= 0 && ++count < most; ) at = text.indexOf(part, at + part.length);
  return count;
}

/**
 * The paragraphs that the markdown lacks, and the navigation that it let in: the template's links that it has
 * more often than the content element does.
 */
export function faultsOf(markdown, url, { paragraphs, contentLinks, templateLinks }) {
  const { letters, links } = readMarkdown(markdown, url);
  const lost = [...tally(paragraphs)].flatMap(([text, count]) =>
    Array(count - occurrences(letters, text, count)).fill(text),
  );
  const letIn = [...tally(links)].flatMap(([key, count]) =>
    templateLinks.has(key) ? Array(Math.max(0, count - (contentLinks.get(key) ?? 0))).fill(key) : [],
  );
  return { lost, letIn };
}
