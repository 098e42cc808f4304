import { escapeXml } from "../../../export/escape";
import type { Converter } from "./converter";
import { linkified } from "./linkified";
import { sourceText } from "./source-text";

const UNDERLINE = /^\s*([=~*^-])\1{2,}$/;
const BULLET = /^\s*(?:[-*+•]|(\d{1,3})[.)])\s+(?=\S)/;
/** Spaces or tabs that line up columns, or a drawn rule. Two spaces may only end a sentence. */
const ALIGNED = /\S(?: {3,}|\t)\S|[-=_]{4}|\|.*\|/;
/** Prose was wrapped at some width above this, so a shorter line was ended on purpose. */
const SHORT_LINE = 45;

const indentOf = (line: string): number => line.replace(/\t/g, "        ").search(/\S/);

function prose(lines: string[]): string {
  const ending = (line: string, at: number): string =>
    at < lines.length - 1 && line.length < SHORT_LINE ? "<br>" : " ";
  return lines.map((line, at) => linkified(line.trim()) + ending(line, at)).join("");
}

function list(lines: string[]): string {
  const items: string[][] = [];
  for (const line of lines) {
    if (BULLET.test(line)) items.push([line.replace(BULLET, "")]);
    else items.at(-1)!.push(line);
  }
  const start = BULLET.exec(lines[0]!)![1];
  const body = items.map((item) => `<li>${linkified(item.join(" "))}</li>`).join("");
  return start ? `<ol start="${start}">${body}</ol>` : `<ul>${body}</ul>`;
}

/** The lines between two blank ones. `margin` is the indent of the file's prose. */
function block(lines: string[], margin: number): string {
  const [first, second] = lines as [string, string?];
  if (second && UNDERLINE.test(second) && !ALIGNED.test(first) && second.length >= first.length - 2) {
    const tag = second.includes("=") ? "h1" : "h2";
    return `<${tag}>${escapeXml(first)}</${tag}>${lines.length > 2 ? paragraph(lines.slice(2), margin) : ""}`;
  }
  return paragraph(lines, margin);
}

function paragraph(lines: string[], margin: number): string {
  const isAligned = lines.some((line) => ALIGNED.test(line.replace(BULLET, "")));
  if (!isAligned && BULLET.test(lines[0]!)) return list(lines);
  if (isAligned || lines.every((line) => indentOf(line) >= margin + 4) || lines.some((line) => /[{}]$/.test(line)))
    return `<pre>${escapeXml(lines.join("\n"))}</pre>`;
  const firstItem = lines.findIndex((line) => BULLET.test(line));
  if (firstItem > 0 && lines[firstItem - 1]!.endsWith(":"))
    return `<p>${prose(lines.slice(0, firstItem))}</p>${list(lines.slice(firstItem))}`;
  return `<p>${prose(lines)}</p>`;
}

/** The least indent that a fair share of the lines have. */
function marginOf(text: string): number {
  const indents = text
    .slice(0, 50_000)
    .split("\n")
    .map(indentOf)
    .filter((indent) => indent >= 0);
  return indents.sort((a, b) => a - b)[Math.floor(indents.length / 5)] ?? 0;
}

/** Plain text keeps its underlined headings and its lists. What is indented or set in columns stays as it is, as code. */
export const convert: Converter = async (download) => {
  const source = await sourceText(download);
  if (!source) return null;
  const margin = marginOf(source.text);
  let html = "";
  for (const [text] of source.text.replaceAll("\f", "").matchAll(/^[^\S\n]*\S.*(?:\n[^\S\n]*\S.*){0,2000}/gm))
    html += block(
      text.split("\n").map((line) => line.trimEnd()),
      margin,
    );
  const firstLine = /\S.*/.exec(source.text)?.[0] ?? "";
  return { html, title: firstLine.length <= 120 && /\p{L}/u.test(firstLine) ? firstLine : undefined, cut: source.cut };
};
