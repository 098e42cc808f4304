import { completenessNotice } from "../model/completeness";
import {
  countColumns,
  countRows,
  type LanguageCounts,
  type ScanReport,
  type WordCounts,
  type WordRow,
  type WordTotals,
} from "../model/word-counts";
import { counted, grouped } from "../model/wording";
import { inFlagTerms } from "./flags";
import { table } from "./wording";

/** A table whose columns after the first hold numbers. */
function figures(rows: string[][]): string[] {
  const widths = rows[0]!.map((_, at) => rows.reduce((most, row) => Math.max(most, row[at]!.length), 0));
  return table(rows.map((row) => row.map((cell, at) => (at > 0 ? cell.padStart(widths[at]!) : cell))));
}

function countLines(heading: string, counts: WordCounts): string[] {
  const columns = counts.total.asianCharacters > 0 ? 5 : 4;
  const rows = countRows(counts).map(({ label, isBand, amount: { segments, words, characters, asianCharacters } }) => [
    isBand ? `  ${label}` : label,
    ...[segments, words, characters, asianCharacters].map(grouped),
  ]);
  const header = [heading, "SEGMENTS", "WORDS", "CHARACTERS", "OF THEM ASIAN"];
  return figures([header, ...rows].map((row) => row.slice(0, columns)));
}

const newText = ({ entries, counts }: ScanReport["new"]): string =>
  `${counted(counts.total.words, "word")} (${grouped(counts.unique.words)} unique) in ${counted(entries, "entry", "entries")}`;

const languageLines = ({ language, pages, counts, new: added }: LanguageCounts): string[] => [
  ...countLines(`${language === "und" ? "No language declared" : language}, ${counted(pages, "page")}`, counts),
  ...(added ? [`New in ${language}: ${newText(added)}.`] : []),
];

/** A site in one language gets one table, and any other gets a table for each language. */
function siteParts({ site, scan, languages }: WordTotals): string[][] {
  const isMultilingual = languages.length > 1;
  const parts = isMultilingual ? languages.map(languageLines) : [countLines(scan ? "THIS SCAN" : "SITE", site)];
  if (isMultilingual) parts.push([`All ${languages.length} languages: ${counted(site.total.words, "word")}.`]);
  if (!scan) return parts;
  if (scan.dictionary)
    parts.push(countLines(isMultilingual ? "ALL SCANS AND LANGUAGES" : "ALL SCANS", scan.dictionary.counts));
  const fate = scan.new.entries === 0 ? "" : scan.isStored ? ", now in the dictionary" : ", stored in no dictionary";
  return [...parts, [`New: ${newText(scan.new)}${fate}.`]];
}

/**
 * The counts of the site, or of one of its languages. A partial count ends in a warning, so that a pasted copy has it
 * too.
 */
export function totalLines(totals: WordTotals, only?: LanguageCounts): string[] {
  const parts = only ? [languageLines(only)] : siteParts(totals);
  const notice = completenessNotice(totals.completeness);
  if (notice) parts.push([inFlagTerms(notice)]);
  return parts.flatMap((lines, at) => (at > 0 ? ["", ...lines] : lines));
}

export function rowLines(rows: WordRow[]): string[] {
  if (rows.length === 0) return [];
  return figures([
    [
      "WORDS",
      ...countColumns(rows[0]!.counts).map(({ label, isBand }) => (isBand ? `(${label})` : label.toUpperCase())),
    ],
    ...rows.map(({ url, counts }) => [url, ...countColumns(counts).map(({ amount }) => grouped(amount.words))]),
  ]);
}
