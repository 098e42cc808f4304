import type { Command } from "commander";
import { inFlagTerms } from "../flags";
import { withSession } from "../session";
import { print, printJson } from "../terminal";

export function why(program: Command): void {
  program
    .command("why")
    .description("Say how a URL was found, and why it was or was not fetched")
    .argument("<id>", "The crawl")
    .argument("<url>", "The URL")
    .option("--json", "Print JSON")
    .action(async (id: string, url: string, { json }, command) => {
      const answer = await withSession(command, {}, ({ client }) =>
        client.call("GET /api/crawls/:id/why", { id, query: { url } }),
      );
      if (json) return printJson(answer);
      const path = answer.path.map((step, at) => `  ${at ? "→" : " "} ${step}`);
      await print(
        answer.url,
        ...answer.explanation.map(inFlagTerms),
        ...(path.length > 1 ? ["Reached by:", ...path] : []),
      );
    });
}
