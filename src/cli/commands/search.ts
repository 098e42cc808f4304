import { type Command, Option } from "commander";
import type { Client } from "../../client/client";
import type { QueryOf } from "../../client/types";
import { SEARCH_ORDERS, type SearchHit, type SearchResults } from "../../model/search";
import { counted } from "../../model/wording";
import { tellCompleteness } from "../completeness";
import { wholeNumber } from "../flags";
import { withSession } from "../session";
import { isLive, note, oneLine, printJson, tick, writeOut } from "../terminal";

function results(client: Client, id: string, query: QueryOf<"GET /api/crawls/:id/search">): Promise<SearchResults> {
  const onProgress = (progress: number): void => tick(`Building the index ${Math.floor(progress * 100)}%`);
  return client.awaitJob("GET /api/crawls/:id/search", { id, query }, { waitMs: isLive ? 500 : 5000, onProgress });
}

function hitText({ url, anchor, title, snippet }: SearchHit, number: number): string {
  const isStyled = process.stdout.isTTY && process.stdout.hasColors();
  const parts = snippet.map(({ text, match }) =>
    match && isStyled ? `\x1b[1m${oneLine(text)}\x1b[22m` : oneLine(text),
  );
  return `${number}. ${oneLine(title ?? "(no title)")}\n   ${oneLine(anchor ? `${url}#${anchor}` : url)}\n   ${parts.join("")}\n`;
}

export function search(program: Command): void {
  program
    .command("search")
    .description("Search the text of a stored crawl")
    .argument("<id>", "The crawl")
    .argument("<query...>", `Words, and phrases in double quotes: '"to be" hamlet'`)
    .addOption(new Option("--rank <BY>", "What orders the pages").choices(SEARCH_ORDERS).default("text"))
    .option("--all", "Search noindex pages and duplicates too")
    .option("--limit <N>", "Most pages to show", wholeNumber("--limit", 1, 50), 10)
    .option("--offset <N>", "Pages to skip", wholeNumber("--offset", 0, 1_000_000), 0)
    .option("--json", "Print JSON")
    .action(async (id: string, typed: string[], { json, ...query }, command) => {
      const q = typed.join(" ");
      const found = await withSession(command, {}, ({ client }) => results(client, id, { ...query, q }));
      const pages = counted(found.total, "page");
      note(found.isPartial ? `No page has every word; ${pages} with some.` : `Found ${pages}.`);
      tellCompleteness(found.completeness);
      if (json) await printJson(found);
      else await writeOut(found.hits.map((hit, at) => hitText(hit, query.offset + at + 1)).join("\n"));
    });
}
