import type { Command } from "commander";
import type { Client } from "../../client/client";
import type { QueryOf } from "../../client/types";
import { Problem } from "../../model/problem";
import type { Opportunities, Opportunity } from "../../model/schemas/attachments";
import { counted } from "../../model/wording";
import { wholeNumber } from "../flags";
import { checkWritable, writeFiles, writeStdout } from "../output";
import { withSession } from "../session";
import { isLive, note, print, printJson, tick } from "../terminal";

const SHOWN = 20;
const PER_REQUEST = 200;
const CSV_COLUMNS = ["url", "title", "pageRank", "phrase", "sentence", "mentions"] as const;

type Query = QueryOf<"GET /api/crawls/:id/opportunities">;

async function fetchUpTo(client: Client, id: string, query: Query, most: number): Promise<Opportunities> {
  const onProgress = (progress: number): void => tick(`Reading the pages ${Math.floor(progress * 100)}%`);
  const rows: Opportunity[] = [];
  for (;;) {
    const paging = { offset: rows.length, limit: Math.min(PER_REQUEST, most - rows.length) };
    const input = { id, query: { ...query, ...paging } };
    const found = await client.awaitJob("GET /api/crawls/:id/opportunities", input, {
      waitMs: isLive ? 500 : 5000,
      onProgress,
    });
    rows.push(...found.opportunities);
    if (found.opportunities.length === 0 || rows.length >= Math.min(most, found.total))
      return { ...found, opportunities: rows };
  }
}

function summaryLines({ target, phrases, total, linkedFromMenus, opportunities }: Opportunities): string[] {
  if (phrases.length === 0)
    return [`${target} has no heading or title that is short enough to look for; give a phrase.`];
  const words = phrases.map((phrase) => `"${phrase}"`).join(" or ");
  const shown = opportunities.length < total ? ` These are the strongest ${opportunities.length}.` : "";
  const menus = `Left out ${counted(linkedFromMenus, "page")} whose only link to it is in a menu or a footer; --ignore-menus lists those too.`;
  return [
    `Found ${counted(total, "page")} with ${words} and no link${target ? ` to ${target}` : " on those words"}.${shown}`,
    ...(linkedFromMenus > 0 ? [menus] : []),
  ];
}

async function csvOf({ target, opportunities }: Opportunities): Promise<string[]> {
  const { csvHeader, csvRows } = await import("../../export/spreadsheet");
  const rows = opportunities.map((row) => [...CSV_COLUMNS.map((name) => row[name]), target]);
  return [csvHeader([...CSV_COLUMNS, "target"]), csvRows(rows)];
}

export function opportunities(program: Command): void {
  program
    .command("opportunities")
    .summary("Find the pages that mention a page or a phrase, and do not link to it")
    .description(
      "Find the pages whose text mentions a page or a phrase and that do not link to it, strongest first, with the sentence. For a page alone, it looks for the page's heading, its title and its usual anchors.",
    )
    .argument("<id>", "The crawl")
    .argument("<page-or-phrase...>", 'A URL or a path, a phrase, or both: /tea/ "green tea"')
    .option("--ignore-menus", "Also list the pages that link to it only from a menu, a sidebar or a footer")
    .option(
      "--limit <N>",
      `Most pages to list (default: ${SHOWN}, or all with -o or --json)`,
      wholeNumber("--limit", 1, 1_000_000),
    )
    .option("-o, --output <FILE>", "Write a CSV file; - is stdout")
    .option("--json", "Print JSON")
    .action(async (id: string, typed: string[], { ignoreMenus, limit, output, json }, command) => {
      if (output !== undefined && output !== "-") {
        if (!/\.csv$/i.test(output)) throw new Problem("invalid", `The name ${output} must end in .csv.`);
        checkWritable(output);
      }
      // "node.js" is a phrase, and "example.com/tea" is a page.
      const url = /^(\/|https?:\/\/|[\w-]+[.:][\w.:-]+\/)\S*$/i.test(typed[0]!) ? typed[0] : undefined;
      const phrase = typed.slice(url ? 1 : 0).join(" ") || undefined;
      const most = limit ?? (output || json ? Number.POSITIVE_INFINITY : SHOWN);
      const found = await withSession(command, {}, ({ client }) =>
        fetchUpTo(client, id, { url, phrase, ignoreMenus }, most),
      );
      note(...summaryLines(found));
      if (output === "-") await writeStdout(await csvOf(found));
      else if (output) note(`Wrote ${await writeFiles([[output, await csvOf(found)]])}`);
      else if (json) await printJson(found);
      else await print(...found.opportunities.flatMap((row, at) => [`${at + 1}. ${row.url}`, `   ${row.sentence}`]));
    });
}
