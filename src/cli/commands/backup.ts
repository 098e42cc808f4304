import { existsSync, readdirSync, statSync } from "node:fs";
import { resolve, sep } from "node:path";
import type { Command } from "commander";
import { backUp } from "../../local/backup";
import { databaseFile } from "../../local/layout";
import { Problem } from "../../model/problem";
import { causeOf } from "../exit";
import { dataFolder, remoteServer, withLocalSession } from "../session";
import { note } from "../terminal";

function checkPlaces(folder: string, target: string): void {
  if (!existsSync(databaseFile(folder))) throw new Problem("invalid", `${folder} holds no Sitewalk data to back up.`);
  if (`${target}${sep}`.startsWith(`${folder}${sep}`))
    throw new Problem("invalid", `${target} is in the data folder; put the backup somewhere else.`);
  if (existsSync(target) && (!statSync(target).isDirectory() || readdirSync(target).length > 0))
    throw new Problem("conflict", `${target} already exists; name a new folder for the backup.`);
}

export function backup(program: Command): void {
  program
    .command("backup")
    .description("Copy the data folder to a new folder, even while a server uses it")
    .argument("<folder>", "The new folder")
    .action(async (typed: string, _flags, command) => {
      if (remoteServer(command))
        throw new Problem("invalid", "backup copies a data folder, so run it on the server's machine, with --data.");
      const [folder, target] = [dataFolder(command), resolve(typed)];
      checkPlaces(folder, target);
      await withLocalSession(folder, undefined, async ({ client }) => {
        // workerd would find the database locked if it first opened it while the copy was starting or ending.
        await client.call("GET /api/webcrawl/health");
        await backUp(folder, target).catch((error) => {
          throw new Problem("unavailable", `Cannot write the backup ${target}: ${causeOf(error)}.`);
        });
      });
      note(`Backed up ${folder} to ${target}. To use the backup, give it as --data.`);
    });
}
