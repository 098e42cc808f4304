// Joins lines into running text.
import { escapeXml } from "../../../../export/escape";
import { linkified } from "../linkified";
import { endsEarly } from "./blocks";
import type { Line, Span } from "./lines";
import { LEADER } from "./tables";

const UNSPACED = /[\u3000-\u9FFF\uFF00-\uFFEF]/;

export class Prose {
  /** The document's words, by which a hyphen at a line's end is judged. */
  private readonly words = new Set<string>();
  private readonly hasLinks: boolean;

  constructor(lines: Line[]) {
    for (const [at, { text }] of lines.entries()) {
      const words = text.toLowerCase().match(/\p{L}+(-\p{L}+)*-?/gu) ?? [];
      for (const word of words.slice(lines[at - 1]?.text.endsWith("-") ? 1 : 0)) this.words.add(word);
    }
    this.hasLinks = lines.some(({ spans }) => spans?.some(({ href }) => href));
  }

  /** "main-" and "tainer" are one word, but "third-" and "party" keep their hyphen. */
  private isHyphenated(end: string, start: string): boolean {
    const before = /(?<![\p{L}-])\p{L}+(?=-$)/u.exec(end.slice(-60))?.[0].toLowerCase();
    const after = /^\p{Ll}+/u.exec(start)?.[0];
    if (!before || !after) return false;
    const { words } = this;
    return words.has(before + after) || !(words.has(`${before}-${after}`) || (words.has(before) && words.has(after)));
  }

  /** Adds what goes between two lines to the last span before it. */
  private endLine(span: Span, line: Line, next: Line, edge: number): void {
    const { isMono, href } = next.spans?.[0] ?? (next as Span);
    const isSplitName = ((span.isMono && isMono) || (href && href === span.href)) && /\S[/._@-]$/.test(span.text);
    if (isSplitName || (UNSPACED.test(line.text.at(-1)!) && UNSPACED.test(next.text[0]!))) return;
    if (line.text.endsWith("\u00AD") || this.isHyphenated(line.text, next.text)) span.text = span.text.slice(0, -1);
    else if (!/\S-$/.test(line.text)) span.text += endsEarly(line, next, edge) ? "\n" : " ";
  }

  private spansOf(lines: Line[], keepsBreaks: boolean): Span[] {
    const spans: Span[] = [];
    for (const [at, line] of lines.entries()) {
      for (const { text, isMono, href } of line.spans ?? [line as Span]) {
        const last = spans.at(-1);
        if (last && last.isMono === isMono && last.href === href) last.text += text;
        else spans.push({ text, isMono, href });
      }
      const next = lines[at + 1];
      // The lines of an address are all short, so their own edge would tell nothing.
      const near = [lines[at - 1] ?? line, next ?? line].filter(({ x }) => x < line.right);
      const edge = Math.max(line.x + 15 * line.size, ...near.map(({ right }) => right));
      if (next) this.endLine(spans.at(-1)!, line, next, keepsBreaks && next.y > line.y ? edge : 0);
    }
    return spans;
  }

  /** The lines as HTML, without the `marker` that they start with. */
  html(lines: Line[], { keepsBreaks = false, marker = 0 } = {}): string {
    // A URL at a line's end may go on in the next line, and half of it would be a broken link.
    const mayLink =
      !this.hasLinks && !lines.slice(0, -1).some(({ text }) => /:\/\/\S*[^\s,;)]$/.test(text.slice(-300)));
    let skip = marker;
    return this.spansOf(lines, keepsBreaks)
      .map(({ text: whole, isMono, href }) => {
        const text = whole.slice(skip).replace(LEADER, " … ");
        skip = Math.max(0, skip - whole.length);
        const core = text.trim();
        if (core === "") return text;
        let html = (mayLink ? linkified : escapeXml)(core).replaceAll("\n", "<br>");
        if (isMono) html = `<code>${html}</code>`;
        if (href) html = `<a href="${escapeXml(href)}">${html}</a>`;
        return (
          (text.startsWith(" ") ? " " : "") + html + (text.endsWith("\n") ? "<br>" : text.endsWith(" ") ? " " : "")
        );
      })
      .join("");
  }
}
