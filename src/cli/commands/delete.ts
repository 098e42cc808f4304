import type { Command } from "commander";
import { forgetGrant } from "../remembered";
import { dataFolder, withSession } from "../session";
import { note } from "../terminal";

export function remove(program: Command): void {
  program
    .command("delete")
    .description("Delete crawls and all that they stored")
    .argument("<id...>", "The crawls")
    .action((ids: string[], _flags, command) =>
      withSession(command, {}, async ({ client }) => {
        for (const id of ids) {
          await client.call("DELETE /api/crawls/:id", { id });
          forgetGrant(dataFolder(command), id);
          note(`Deleted ${id}.`);
        }
      }),
    );
}
