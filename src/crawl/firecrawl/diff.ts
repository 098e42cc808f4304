import { type StructuredPatchHunk, structuredPatch } from "diff";

/** Finding the smallest diff is quadratic in the lines that differ. Past this many, the whole text counts as replaced. */
const MOST_EDITS = 2000;

const linesOf = (text: string): string[] => (text ? text.split("\n") : []);

function hunksOf(before: string, after: string): StructuredPatchHunk[] {
  const ended = (text: string): string => text && `${text}\n`;
  const patch = structuredPatch("", "", ended(before), ended(after), "", "", { context: 3, maxEditLength: MOST_EDITS });
  if (patch) return patch.hunks;
  const [old, fresh] = [linesOf(before), linesOf(after)];
  const lines = [...old.map((line) => `-${line}`), ...fresh.map((line) => `+${line}`)];
  return [{ oldStart: 1, oldLines: old.length, newStart: 1, newLines: fresh.length, lines }];
}

const headerOf = ({ oldStart, oldLines, newStart, newLines }: StructuredPatchHunk): string =>
  `@@ -${oldStart},${oldLines} +${newStart},${newLines} @@`;

function changesOf({ oldStart: oldLine, newStart: newLine, lines }: StructuredPatchHunk): object[] {
  return lines.map((content) => {
    if (content.startsWith("+")) return { type: "add", add: true, ln: newLine++, content };
    if (content.startsWith("-")) return { type: "del", del: true, ln: oldLine++, content };
    return { type: "normal", normal: true, ln1: oldLine++, ln2: newLine++, content };
  });
}

/** The difference between two texts as Firecrawl gives it: in git's format, and parsed. */
export function gitDiff(before: string, after: string): { text: string; json: object } {
  const hunks = hunksOf(before, after);
  const lines = hunks.flatMap((hunk) => [headerOf(hunk), ...hunk.lines]);
  const chunks = hunks.map((hunk) => ({ content: headerOf(hunk), changes: changesOf(hunk) }));
  return {
    text: `--- previous\n+++ current\n${lines.join("\n")}\n`,
    json: { files: [{ from: "previous", to: "current", chunks }] },
  };
}
