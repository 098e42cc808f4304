import { load, MarkdownIt } from "../manuals/parsers.mjs";

const parser = new MarkdownIt({ html: true }).disable("reference");

/** Only letters are compared, because the editions differ in their quotes, dashes, capitals and numbers. */
const lettersOf = (text) =>
  text
    .normalize("NFKC")
    .toLowerCase()
    .replace(/\P{L}+/gu, "");
/** One edition may write "Chapter 2." or "A.1" before a heading where the other does not. */
const titleOf = (text) => lettersOf(text.trim().replace(/^((chapter|appendix)\s+\w+|[A-Z](\.\d+)*)\.?\s/i, ""));

/** The paragraphs and the headings of an HTML file. `printed` has the paragraphs with the PDF's cross-references. */
export function truthOf(html, { content, navigation, unprinted }) {
  const $ = load(html);
  if (navigation) $(navigation).remove();
  const texts = (selector, key) =>
    $(content)
      .find(selector)
      .toArray()
      .map((element) => key($(element).text()))
      .filter(Boolean);
  const [paragraphs, headings] = [texts("p", lettersOf), texts("h1, h2, h3, h4, h5, h6", titleOf)];
  if (unprinted) $("a.xref").text((_, text) => text.replace(unprinted, ""));
  return { paragraphs, headings, printed: texts("p", lettersOf) };
}

export function readMarkdown(markdown) {
  const [blocks, headings] = [[], []];
  const tokens = parser.parse(markdown, {});
  for (const [at, token] of tokens.entries()) {
    const parts = (token.children ?? [token]).filter(({ type }) => type !== "html_inline");
    const text = parts.map(({ content }) => content).join("");
    if (text !== "") blocks.push(lettersOf(text));
    if (tokens[at - 1]?.type === "heading_open") headings.push(titleOf(text));
  }
  return { blocks, headings };
}

/** Plain text has no headings, and a blank line ends a block. */
export const readText = (text) => ({ blocks: text.split(/\n\s*\n/).map(lettersOf), headings: [] });

/** Those of `wanted` that `given` lacks. Each of `given` stands for one at most. */
function lacking(wanted, given) {
  const counts = new Map();
  for (const key of given) counts.set(key, (counts.get(key) ?? 0) + 1);
  return wanted.filter((key) => counts.set(key, (counts.get(key) ?? 0) - 1).get(key) < 0);
}

export function faultsOf(truth, { blocks, headings }) {
  const text = blocks.join("");
  return {
    /** Their letters are nowhere in one piece, as when a running header stands in the middle. */
    lost: truth.paragraphs.filter((letters) => !text.includes(letters)),
    lostPrinted: truth.printed.filter((letters) => !text.includes(letters)),
    /** No block is exactly this paragraph. */
    notBlocks: lacking(truth.printed, blocks),
    lostHeadings: lacking(truth.headings, headings),
    extraHeadings: lacking(headings, truth.headings),
  };
}
