import { REPETITION_NAMES, REPETITIONS, type WordCounts, type WordRow, type WordTotals } from "../model/word-counts";
import { counted, grouped } from "../model/wording";
import { table } from "./wording";

const CLASSES = REPETITIONS.toReversed();

/** A table whose columns after the first hold numbers. */
function figures(rows: string[][]): string[] {
  const widths = rows[0]!.map((_, at) => rows.reduce((most, row) => Math.max(most, row[at]!.length), 0));
  return table(rows.map((row) => row.map((cell, at) => (at > 0 ? cell.padStart(widths[at]!) : cell))));
}

function countLines(heading: string, counts: WordCounts): string[] {
  const columns = counts.total.asianCharacters > 0 ? 5 : 4;
  const rows = [...CLASSES, "total" as const].map((name) => {
    const { segments, words, characters, asianCharacters } = counts[name];
    const label = name === "total" ? "Total" : REPETITION_NAMES[name].label;
    return [label, ...[segments, words, characters, asianCharacters].map(grouped)];
  });
  const header = [heading, "SEGMENTS", "WORDS", "CHARACTERS", "OF THEM ASIAN"];
  return figures([header, ...rows].map((row) => row.slice(0, columns)));
}

export function totalLines({ site, scan }: WordTotals): string[] {
  if (!scan) return countLines("SITE", site);
  const { entries, counts } = scan.new;
  const fate = entries === 0 ? "" : scan.isStored ? ", now in the dictionary" : ", stored in no dictionary";
  return [
    ...countLines("THIS SCAN", site),
    "",
    ...(scan.dictionary ? [...countLines("ALL SCANS", scan.dictionary.counts), ""] : []),
    `New: ${counted(counts.total.words, "word")} (${grouped(counts.unique.words)} unique) in ${counted(entries, "entry", "entries")}${fate}.`,
  ];
}

export const rowLines = (rows: WordRow[]): string[] =>
  figures([
    ["WORDS", "TOTAL", ...CLASSES.map((name) => REPETITION_NAMES[name].label.toUpperCase())],
    ...rows.map(({ url, counts }) => [
      url,
      ...["total" as const, ...CLASSES].map((name) => grouped(counts[name].words)),
    ]),
  ]);
