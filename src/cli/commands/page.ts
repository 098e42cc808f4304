import type { Command } from "commander";
import { withHeadline } from "../../export/article";
import { Problem } from "../../model/problem";
import type { OtherUrl } from "../../tables/other-urls";
import type { ExportPage } from "../../tables/pages";
import { checkCredentialsAllowed } from "../credentials";
import { addCrawlFlags, REQUEST_FLAGS } from "../flags";
import { checkWritable, writeFiles, writeStdout } from "../output";
import { withSession } from "../session";
import { printable, safeJson } from "../terminal";

function markdownOf(page: ExportPage | OtherUrl): string {
  if ("reason" in page) throw new Problem("no-pages", `${page.url} is not a page or a document that can be read.`);
  const { url, state } = page;
  const content = withHeadline(page);
  if (content.trim()) return `${printable(content).trimEnd()}\n`;
  const why =
    state !== "needs-javascript"
      ? ""
      : page.rendered
        ? ", even in a browser"
        : " without JavaScript, which was not run";
  throw new Problem("no-pages", `${url} has no text${why}.`);
}

export function page(program: Command): void {
  const command = program
    .command("page")
    .description("Print one page's main content as markdown")
    .argument("<url>", "The page")
    .option("--json", "Print all that is known of the page, as JSON")
    .option("-o, --output <FILE>", "Write to a file");
  const typedOptions = addCrawlFlags(command, [
    "keep",
    "drop",
    "fields",
    "item",
    "javascript",
    "waitMs",
    ...REQUEST_FLAGS,
  ]);

  command.action(async (url: string, { json, output = "-" }) => {
    if (output !== "-") checkWritable(output);
    const options = typedOptions();
    if (options.fields && !json) throw new Problem("invalid", "Fields are not part of the markdown; add --json.");
    const answer = await withSession(command, { starts: [url], temporary: true }, ({ client }) => {
      checkCredentialsAllowed(client, { url, ...options });
      // One page after its robots.txt needs no pause.
      return client.call("POST /api/page", { body: { url, delayMs: 0, ...options } });
    });
    const text = [json ? safeJson(answer.page) : markdownOf(answer.page)];
    await (output === "-" ? writeStdout(text) : writeFiles([[output, text]]));
  });
}
