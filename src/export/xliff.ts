import { Languages, usualSpelling } from "../analysis/words/languages";
import { completenessNotice } from "../model/completeness";
import { hash53 } from "../model/hash";
import { Problem } from "../model/problem";
import { type Entry, type PageEntries, TAG, type WordSource } from "../model/word-counts";
import { escapeXml } from "./escape";

type Which = "all" | "new";

/** How a version writes a numbered tag: alone, as a pair in one segment, or as a pair across segments. */
type Codes = Record<"open" | "close" | "start" | "end", (id: number) => string> & {
  /** `text` is what the tag stands for, already escaped. A translator's tool shows it, and does not let it change. */
  alone(id: number, text: string): string;
};

const CODES_1: Codes = {
  alone: (id, text) => `<x id="${id}"${text && ` equiv-text="${text}"`}/>`,
  open: (id) => `<g id="${id}">`,
  close: () => "</g>",
  start: (id) => `<bx id="${id}" rid="${id}"/>`,
  end: (id) => `<ex id="${id}e" rid="${id}"/>`,
};

const CODES_2: Codes = {
  alone: (id, text) => `<ph id="${id}"${text && ` disp="${text}" equiv="${text}"`}/>`,
  open: (id) => `<pc id="${id}">`,
  close: () => "</pc>",
  start: (id) => `<sc id="${id}"/>`,
  end: (id) => `<ec startRef="${id}"/>`,
};

const TAGS = new RegExp(`([${Object.values(TAG).join("")}])`);
const DECLARATION = '<?xml version="1.0" encoding="UTF-8"?>\n';

/** Each segment as XML, and the space after it. */
function marked({ segments, untranslated }: Entry, codes: Codes): [xml: string, space: string][] {
  const open: { id: number; parts: string[]; at: number }[] = [];
  let [count, loneTags] = [0, 0];
  return segments.map((segment) => {
    const parts: string[] = [];
    for (const part of segment.trimEnd().split(TAGS)) {
      if (part === TAG.alone) parts.push(codes.alone(++count, escapeXml(untranslated?.[loneTags++]?.trim() ?? "")));
      else if (part === TAG.open) {
        open.push({ id: ++count, parts, at: parts.length });
        parts.push(codes.start(count));
      } else if (part === TAG.close) {
        const start = open.pop()!;
        if (start.parts === parts) parts[start.at] = codes.open(start.id);
        parts.push(codes[start.parts === parts ? "close" : "end"](start.id));
      } else parts.push(escapeXml(part));
    }
    return [parts.join(""), segment.endsWith(" ") ? " " : ""];
  });
}

/** An entry has the same id in every export, so that a translator's tool recognises it. */
const idOf = ({ segments }: Entry): string => hash53(segments.join("\n")).toString(36);

const languagesOf = ({ totals }: WordSource): Languages =>
  new Languages(
    totals.languages.length > 0 ? totals.languages.map((it) => it.language) : [usualSpelling(totals.language)],
  );

/** Which of the site's languages a page's entries belong to. If the site no longer has their language, they keep it. */
function languageOf({ language }: PageEntries, site: Languages): string {
  const [heir] = site.heirsOf(language);
  return heir === undefined ? usualSpelling(language) : site.tags[heir]!;
}

/** Writes a `file` for each page with entries, in one language or in all. */
async function* write(
  source: WordSource,
  which: Which,
  only: string | undefined,
  root: string,
  file: (page: PageEntries, number: number) => string,
): AsyncIterable<string> {
  const site = languagesOf(source);
  const others = new Set<string>();
  let count = 0;
  for await (const pages of source.entries(which)) {
    let xml = "";
    for (const page of pages) {
      const language = languageOf(page, site);
      if (only && language !== only) others.add(language);
      else xml += (count++ === 0 ? DECLARATION + root : "") + file({ ...page, language }, count);
    }
    yield xml;
  }
  if (count === 0) {
    const where = others.size > 0 ? ` in ${only}, only in ${[...others].join(", ")}` : "";
    throw new Problem(
      "no-pages",
      `This scan has no ${which === "new" ? "new " : ""}entries${where}, and XLIFF cannot be empty.`,
    );
  }
  yield "</xliff>\n";
}

/** What the first `file` tells its reader: that the crawl was partial, or that other languages were left out. */
function notesOf({ totals }: WordSource, only?: string): string {
  const others = only ? totals.languages.map((it) => it.language).filter((language) => language !== only) : [];
  const notes = [
    completenessNotice(totals.completeness),
    others.length > 0 && `This file holds the text in ${only}. The site also has text in ${others.join(", ")}.`,
  ];
  return notes.map((note) => (note ? `<note>${escapeXml(note)}</note>` : "")).join("");
}

function unit1(entry: Entry): string {
  const segments = marked(entry, CODES_1);
  const divided = segments.map(([xml, space], at) => `<mrk mtype="seg" mid="${at + 1}">${xml}</mrk>${space}`).join("");
  const sources = `<source>${segments.flat().join("")}</source><seg-source>${divided}</seg-source>`;
  return `<trans-unit id="${idOf(entry)}" resname="${escapeXml(entry.kind)}">${sources}</trans-unit>\n`;
}

function unit2(entry: Entry): string {
  const segments = marked(entry, CODES_2).map(
    ([xml, space]) =>
      `<segment><source>${xml}</source></segment>${space && '<ignorable><source xml:space="preserve"> </source></ignorable>'}`,
  );
  return `<unit id="${idOf(entry)}" name="${escapeXml(entry.kind)}">${segments.join("")}</unit>\n`;
}

/** XLIFF 1.2, where each page's `file` names its own language. Without `language` it has them all. */
export function writeXliff1(source: WordSource, which: Which, language?: string): AsyncIterable<string> {
  const root = '<xliff xmlns="urn:oasis:names:tc:xliff:document:1.2" version="1.2">\n';
  return write(source, which, language && usualSpelling(language), root, (page, number) => {
    const notes = number === 1 ? notesOf(source) : "";
    const attributes = `original="${escapeXml(page.url)}" source-language="${page.language}" datatype="html"`;
    return `<file ${attributes}>${notes && `<header>${notes}</header>`}<body>\n${page.entries.map(unit1).join("")}</body></file>\n`;
  });
}

/** XLIFF 2.0, which has one source language for the whole document. Without `language` that is the site's main one. */
export function writeXliff2(source: WordSource, which: Which, language?: string): AsyncIterable<string> {
  const only = usualSpelling(language ?? source.totals.language);
  const root = `<xliff xmlns="urn:oasis:names:tc:xliff:document:2.0" version="2.0" srcLang="${escapeXml(only)}">\n`;
  return write(source, which, only, root, ({ url, entries }, number) => {
    const notes = number === 1 ? notesOf(source, only) : "";
    const start = `<file id="f${number}" original="${escapeXml(url)}">${notes && `<notes>${notes}</notes>`}`;
    return `${start}\n${entries.map(unit2).join("")}</file>\n`;
  });
}
