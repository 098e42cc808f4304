import { statSync } from "node:fs";
import { writeFile } from "node:fs/promises";
import { join } from "node:path";
import { readSaved } from "../export/saved";
import type { ExportSource } from "../tables/source";
import { inputChunks, inputName } from "./input";
import { temporaryFolder } from "./session";

/** A saved JSON export. It is read more than once, so a pipe is first copied to a file. */
export async function openSaved(path: string): Promise<ExportSource> {
  let file = path;
  if (path === "-" || !statSync(path, { throwIfNoEntry: false })?.isFile()) {
    file = join(temporaryFolder(), "crawl.json");
    await writeFile(file, inputChunks(path));
  }
  return readSaved(() => inputChunks(file), inputName(path));
}
