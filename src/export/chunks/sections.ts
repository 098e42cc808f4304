import type { Anchor } from "../../model/chunks";
import { oneLine } from "../escape";
import { Fences } from "../fences";
import { markdownToText } from "../markdown-to-text";

/** The lines from one heading up to the next, or those before a page's first heading. */
export interface Section {
  first: number;
  end: number;
  /** From 1 to 6, or 0 before the first heading. */
  level: number;
  /** The text of its heading, after those of the headings above it. */
  headings: string[];
  /** Its heading's anchor, or else that of the nearest heading above it that has one. */
  anchor: string | undefined;
}

export function sectionsOf(lines: string[], anchors: Anchor[]): Section[] {
  const names = new Map(anchors.map(({ line, name }) => [line, name]));
  const sections: Section[] = [{ first: 0, end: lines.length, level: 0, headings: [], anchor: undefined }];
  const open = [sections[0]!];
  const fences = new Fences();
  for (const [at, line] of lines.entries()) {
    const level = fences.next(line) === "text" ? /^#{1,6}(?= )/.exec(line)?.[0].length : undefined;
    if (!level) continue;
    while (open.at(-1)!.level >= level) open.pop();
    const parent = open.at(-1)!;
    const headings = [...parent.headings, oneLine(markdownToText(line))];
    sections.at(-1)!.end = at;
    sections.push({ first: at, end: lines.length, level, headings, anchor: names.get(at) ?? parent.anchor });
    open.push(sections.at(-1)!);
  }
  return sections.filter(({ first, end }) => end > first);
}

const isPageNumber = (name: string): boolean => /^page=\d+$/.test(name);

/** The page of a PDF that a line is on. */
export const pageNumberAt = (line: number, anchors: Anchor[]): string | undefined =>
  anchors.findLast((anchor) => anchor.line <= line && isPageNumber(anchor.name))?.name;

/** A page's URL with an anchor. A hash route has used up the fragment, so it stays as it is. */
export function citedUrl(url: string, anchor: string | undefined): string {
  if (anchor === undefined || url.includes("#")) return url;
  return `${url}#${encodeURI(anchor.toWellFormed())}`;
}

/**
 * The markdown that an anchor leads to, or null if the content has no such anchor. For a heading it takes in the
 * sections below it. For a term it ends at the next anchor or heading, and for a page of a PDF at the next page.
 */
export function markdownAt(content: string, anchors: Anchor[], name: string): string | null {
  const first = anchors.find((anchor) => anchor.name === name)?.line;
  if (first === undefined) return null;
  const lines = content.split("\n");
  const sections = isPageNumber(name) ? [] : sectionsOf(lines, anchors);
  const own = sections.find((section) => section.first === first && section.level > 0);
  const nextHeading = sections.find((section) => section.first > first && section.level <= (own?.level ?? 6))?.first;
  const nextAnchor = own ? undefined : anchors.find((next) => next.line > first && next.name !== name)?.line;
  const end = Math.min(nextHeading ?? lines.length, nextAnchor ?? lines.length);
  return lines.slice(first, end).join("\n").trimEnd();
}
