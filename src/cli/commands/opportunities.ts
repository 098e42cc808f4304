import type { Command } from "commander";
import { fetchOpportunities } from "../../client/opportunities";
import { Problem } from "../../model/problem";
import type { Opportunities } from "../../model/schemas/attachments";
import { counted } from "../../model/wording";
import { wholeNumber } from "../flags";
import { checkWritable, writeFiles, writeStdout } from "../output";
import { withSession } from "../session";
import { isLive, note, print, printJson, tick } from "../terminal";

const SHOWN = 20;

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

const csvOf = async (found: Opportunities): Promise<string[]> => [
  (await import("../../export/opportunities")).opportunitiesCsv(found),
];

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
      const most = limit ?? (output || json ? undefined : SHOWN);
      const onProgress = (progress: number): void => tick(`Reading the pages ${Math.floor(progress * 100)}%`);
      const found = await withSession(command, {}, ({ client }) =>
        fetchOpportunities(client, id, { url, phrase, ignoreMenus }, { most, waitMs: isLive ? 500 : 5000, onProgress }),
      );
      note(...summaryLines(found));
      if (output === "-") await writeStdout(await csvOf(found));
      else if (output) note(`Wrote ${await writeFiles([[output, await csvOf(found)]])}`);
      else if (json) await printJson(found);
      else await print(...found.opportunities.flatMap((row, at) => [`${at + 1}. ${row.url}`, `   ${row.sentence}`]));
    });
}
