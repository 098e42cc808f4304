import type { Command } from "commander";
import { grouped } from "../../model/wording";
import { checkCredentialsAllowed } from "../credentials";
import { addCrawlFlags, REQUEST_FLAGS } from "../flags";
import { withSession } from "../session";
import { print, printJson } from "../terminal";
import { commandLine, table } from "../wording";

export function probe(program: Command): void {
  const command = program
    .command("probe")
    .description("Say, in a few requests, what each mode would reach")
    .argument("<url>", "The site")
    .option("--json", "Print JSON");
  const typedOptions = addCrawlFlags(command, REQUEST_FLAGS);

  command.action(async (url: string, { json }) => {
    const answer = await withSession(command, { starts: [url], temporary: true }, ({ client }) => {
      const options = { url, ...typedOptions() };
      checkCredentialsAllowed(client, options);
      return client.call("POST /api/probe", { body: options });
    });
    if (json) return printJson(answer);
    const rows = answer.modes.map(({ mode, available, pages, note }) => [
      mode,
      !available ? "-" : pages === null ? "?" : grouped(pages),
      note,
    ]);
    await print(
      ...table([["MODE", "PAGES", "NOTE"], ...rows]),
      "",
      `Recommended: ${answer.recommended}. ${answer.reason}`,
      `  ${commandLine(command, "crawl", answer.url, "--mode", answer.recommended)}`,
    );
  });
}
