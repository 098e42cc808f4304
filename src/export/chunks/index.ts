import { type Anchor, CHUNK_TOKENS, type TextOptions } from "../../model/chunks";
import { hash32 } from "../../model/hash";
import type { Chunk } from "../../model/schemas/chunks";
import { withoutLinkTargets } from "../link-targets";
import { groupPieces, piecesOf } from "./pieces";
import { citedUrl, pageNumberAt, type Section, sectionsOf } from "./sections";

interface Page {
  url: string;
  title: string | null;
  content?: string;
  anchors?: Anchor[];
}

const hashOf = (text: string): string =>
  [1, 2].map((seed) => hash32(text, seed).toString(16).padStart(8, "0")).join("");

/** A heading with nothing but a subheading under it would be a chunk of no use, so it opens that subheading's section. */
function withoutBareHeadings(sections: Section[], lines: string[]): Section[] {
  const kept: Section[] = [];
  let first: number | undefined;
  for (const [at, section] of sections.entries()) {
    first ??= section.first;
    const isBare = section.level > 0 && lines.slice(section.first + 1, section.end).every((line) => line === "");
    if (isBare && (sections[at + 1]?.level ?? 0) > section.level) continue;
    kept.push({ ...section, first });
    first = undefined;
  }
  return kept;
}

/** A page's content in chunks. In order, they hold all of it, and none of it twice. */
export function chunksOf(
  { url, title, content = "", anchors = [] }: Page,
  { tokens: size = CHUNK_TOKENS.usual, linkTargets = true }: TextOptions = {},
): Chunk[] {
  if (content.trim() === "") return [];
  const lines = (linkTargets ? content : withoutLinkTargets(content).text).split("\n");
  return withoutBareHeadings(sectionsOf(lines, anchors), lines)
    .flatMap(({ first, end, headings, anchor }) =>
      groupPieces(piecesOf(lines, first, end, size), size).map((pieces) => {
        const markdown = pieces
          .map(({ text }) => text)
          .join("")
          .trimEnd();
        return {
          url: citedUrl(url, pageNumberAt(pieces[0]!.line, anchors) ?? anchor),
          page: url,
          title,
          headings,
          markdown,
          tokens: pieces.reduce((sum, { tokens }) => sum + tokens, 0),
          hash: hashOf(markdown),
        };
      }),
    )
    .filter(({ markdown }) => markdown !== "");
}
