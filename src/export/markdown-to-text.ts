import { Fences, MARKERS } from "./fences";

/** A thematic break, or the line below a table's header. */
const RULE = /^(?:-{3,}|(?:\| ?:?-{3,}:? ?)+\|)$/;
// An escape, a code span, a footnote's mark, a link's two ends, an autolink, a line break, an entity, or a run of emphasis marks.
const INLINE =
  /\\([!-/:-@[-`{-~])|(?<!`)(`{1,9})(?!`)(.{1,5000}?)(?<!`)\2(?!`)|\[\^[^\s\]]{1,30}\]|!?\[|\]\((?:<[^<>]*>|(?:\\.|[^\s()\\]|\([^\s()]*\))*)(?: "[^"]*")?\)|<(https?:[^\s<>]+)>|<br ?\/?>|<\/?su[bp]>|&(?:lt|gt|amp|quot|nbsp);|\*+|~~|(?<![\p{L}\p{N}])_+|(?<!_)_+(?![\p{L}\p{N}_])|\\$/gu;
const REPLACED: Record<string, string> = { "&lt;": "<", "&gt;": ">", "&amp;": "&", "&quot;": '"', "&nbsp;": " " };

function inline(line: string): string {
  if (!/[\\`[<&*~_]/.test(line)) return line;
  const hasLink = line.includes("](");
  return line.replace(INLINE, (token, escaped, _ticks, code, url, at) => {
    if (code) return code.replace(/^ (.*) $/, "$1");
    if (token.startsWith("[^")) return `[${token.slice(2)}`;
    if (token.startsWith("<br")) return " ";
    if (token.endsWith("[") && !escaped && !hasLink) return token;
    // A mark between spaces is arithmetic, not emphasis.
    if (/^[*_]/.test(token) && line[at - 1] === " " && line[at + token.length] === " ") return token;
    return escaped ?? url ?? REPLACED[token] ?? "";
  });
}

const tableRow = (line: string): string =>
  line
    .slice(1, -1)
    .split(/(?<!\\)\|/)
    .map((cell) => inline(cell.trim().replaceAll("\\|", "|")))
    .join("\t");

/** The words of the markdown that Sitewalk writes. Paragraphs, list markers and code keep their lines; cells are parted by tabs. */
export function markdownToText(markdown: string): string {
  const lines: string[] = [];
  const fences = new Fences();
  for (const line of markdown.split("\n")) {
    const kind = fences.next(line);
    if (kind === "code") lines.push(line.slice(fences.indent));
    if (kind !== "text") continue;
    const markers = MARKERS.exec(line)![0];
    const rest = line.slice(markers.length).trimEnd();
    if (RULE.test(rest)) continue;
    const isRow = rest.length > 1 && rest.startsWith("|") && rest.endsWith("|");
    const text = (isRow ? tableRow(rest) : inline(rest.replace(/^#{1,6} +/, ""))).trimEnd();
    if (text) lines.push(markers.replace(/> ?/g, "") + text);
    else if (lines.at(-1) && !rest) lines.push("");
  }
  return lines.join("\n").trimEnd();
}
