import type { Command } from "commander";
import { counted } from "../../model/wording";
import { withSession } from "../session";
import { note, print } from "../terminal";
import { commandLine } from "../wording";

export function importBundle(program: Command): void {
  program
    .command("import")
    .description("Store a bundle export as a crawl that can be searched, and print its id")
    .argument("<file>", "The bundle; - is stdin")
    .action(async (file: string, _, command) => {
      const { openBundle, sendBundle } = await import("../bundle-parts");
      const bundle = await openBundle(file);
      const { id, pages } = await withSession(command, {}, ({ client }) => sendBundle(client, bundle));
      note(`Imported ${counted(pages, "page")}. To search them: ${commandLine(command, "search", id, "WORDS")}`);
      await print(id);
    });
}
