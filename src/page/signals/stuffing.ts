import type { Marks } from "./marks";

/** A stuffed keyword comes this many times, each within so many words of the last, and makes this share of its paragraph. */
export const STUFFED = { times: 8, gap: 7, share: 0.15 };

/** Looks for a paragraph that keeps repeating a word. Lists, tables and code repeat words for good reasons. */
export function findStuffing(sample: string, marks: Marks): void {
  for (const line of sample.replace(/```[\s\S]*?(```|$)/g, "").split("\n")) {
    if (!/^[\p{L}*]/u.test(line) || /\]\(|`/.test(line)) continue;
    const words = line.toLowerCase().split(/[,.;:!*]* \**/);
    const runs = new Map<string, { at: number; times: number }>();
    for (const [at, word] of words.entries()) {
      if (!/^\p{L}{4,}$/u.test(word)) continue;
      const last = runs.get(word);
      const times = last && at - last.at <= STUFFED.gap ? last.times + 1 : 1;
      const isStuffed =
        times === STUFFED.times && words.filter((other) => other === word).length >= STUFFED.share * words.length;
      if (isStuffed) marks.add("stuffing", `"${word}" again and again in: ${line}`);
      runs.set(word, { at, times });
    }
  }
}

/** A word that a text has at least this many times. */
export function repeatedWord(text: string | null, times: number): string | undefined {
  if (!text || text.length < 5 * times - 1) return undefined;
  const words =
    text
      .toLowerCase()
      .match(/[\p{L}\d]{4,}/gu)
      ?.sort() ?? [];
  return words.find((word, at) => word === words[at + times - 1]);
}
