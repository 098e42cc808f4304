import { Problem } from "../model/problem";
import type { Dataset } from "../model/schemas/attachments";
import { type InputFile, LOCAL_LIMITS, openFile, type SizeLimits } from "./files";
import { LogReader } from "./logs/reader";
import { unusable } from "./sheet";
import { sheetData } from "./sheet-data";
import type { Site } from "./site";

export interface Reading {
  site: Site;
  /** The `pathHash` of each URL of the crawl. */
  knownPaths(): Promise<Iterable<number>>;
  limits?: SizeLimits;
}

/** Reads files into a dataset for each sheet, and one for all the logs. It throws if any file cannot be used. */
export async function readFiles(
  files: InputFile[],
  { site, knownPaths, limits = LOCAL_LIMITS }: Reading,
): Promise<Dataset[]> {
  const logs = new LogReader(site, knownPaths);
  const datasets: Dataset[] = [];
  const empty: string[] = [];
  for (const file of files) {
    let isEmpty = true;
    for await (const found of openFile(file, limits)) {
      isEmpty = false;
      if ("rows" in found) datasets.push(sheetData(found, site));
      else await logs.read(found);
    }
    if (isEmpty) empty.push(file.name);
  }
  const log = await logs.finish();
  // A log that has just been rotated is empty, and should not stop the older ones from being read.
  if (!log && empty.length > 0) throw unusable(empty[0]!, "is empty");
  const [one, another] = datasets.filter(({ kind }) => kind === "search");
  if (one && another)
    throw new Problem(
      "invalid",
      `${one.name} and ${another.name} are both from Search Console; a crawl has one such export.`,
    );
  return log ? [...datasets, log] : datasets;
}
