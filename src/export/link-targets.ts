import { Fences } from "./fences";

/** The end of a link or an image: its `]` and its target. */
const LINK_END = /\]\((?:<[^<>]*>|(?:\\.|[^\s()\\]|\([^\s()]*\))*)(?: "[^"]*")?\)/;
/** An escape, a code span, or either end of a link. Brackets in the first two are text. */
const TOKEN = new RegExp(`\\\\.|(?<!\`)(\`{1,9})(?!\`).{1,5000}?(?<!\`)\\1(?!\`)|!?\\[|${LINK_END.source}|\\]`, "g");

function unlinkLine(line: string): { text: string; linked: number } {
  const parts: string[] = [];
  const openings: number[] = [];
  let [from, linked] = [0, 0];
  for (const { 0: token, index } of line.matchAll(TOKEN)) {
    parts.push(line.slice(from, index), token);
    from = index + token.length;
    if (token === "[" || token === "![") openings.push(parts.length - 1);
    const opening = token[0] === "]" ? openings.pop() : undefined;
    if (opening === undefined || token === "]") continue;
    parts[opening] = parts[parts.length - 1] = "";
    if (openings.length === 0) linked += parts.slice(opening).join("").length;
  }
  return { text: parts.join("") + line.slice(from), linked };
}

/** Markdown with each link and image reduced to its text. `linked` counts the characters of those texts. */
export function withoutLinkTargets(markdown: string): { text: string; linked: number } {
  const fences = new Fences();
  let linked = 0;
  const lines = markdown.split("\n").map((line) => {
    if (fences.next(line) !== "text" || !line.includes("](")) return line;
    const unlinked = unlinkLine(line);
    linked += unlinked.linked;
    return unlinked.text;
  });
  return { text: lines.join("\n"), linked };
}
