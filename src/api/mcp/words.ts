import * as z from "zod";
import { completenessNotice } from "../../model/completeness";
import { countRows, type WordCounts, type WordReport } from "../../model/word-counts";
import { crawlOf } from "../crawls";
import { crawlArgument, crawlIdOf, nextOffset, pageArguments, tool } from "./tool";

/** Words by class and band, which is what a quote is made from. */
const wordsOf = (counts: WordCounts): Record<string, number> =>
  Object.fromEntries(countRows(counts).map(({ name, amount }) => [name, amount.words]));

export const getWordCounts = tool({
  name: "get_word_counts",
  description:
    'The words of a crawl for a translation quote, by language and by class of repetition (98 to 102). The fuzzy bands (75-84, 85-94, 95-99) and "none" add up to "unique". The crawl needs the option words: "discovery" or "scan".',
  input: z.strictObject({
    crawl: crawlArgument,
    by: z.enum(["pages", "prefixes"]).optional().describe("Also list each page's or each directory's words"),
    ...pageArguments(20),
  }),
  async run(call, { crawl, by, offset, limit }) {
    const { object } = await crawlOf(call, await crawlIdOf(call, crawl));
    const report: WordReport = JSON.parse(await object.words(offset, by ? limit : 0));
    const list = by && report[by];
    return {
      completeness: report.completeness.state,
      pages: report.pages.total,
      words: wordsOf(report.site),
      newWords: report.scan ? wordsOf(report.scan.new.counts) : undefined,
      nextOffset: list && nextOffset(offset, list.rows.length, list.total),
      site: {
        notice: completenessNotice(report.completeness) ?? undefined,
        languages: report.languages.map(({ language, pages, counts, new: added }) => ({
          language,
          pages,
          words: wordsOf(counts),
          characters: counts.total.characters,
          asianCharacters: counts.total.asianCharacters || undefined,
          newWords: added ? wordsOf(added.counts) : undefined,
        })),
        rows: list?.rows.map(({ url, language, counts }) => ({ url, language, words: wordsOf(counts) })),
      },
    };
  },
});
