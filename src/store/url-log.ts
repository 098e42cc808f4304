import type { Job } from "../model/stored";
import { type Chunks, PIECE } from "./chunks";
import { readPatch } from "./url-rows";
import type { UrlTable } from "./url-table";

/** A shorter log loads quickly as it is. */
const LONG_LOG = 32;

/**
 * Merges the URL table's patches, so that each row is loaded once, not once for every change. Each commit replaces a
 * run of patches by their strings and the present rows of the URLs that they added. The patches after it only bring
 * those rows to the same state again, so the log is whole after every commit.
 */
export async function* compactUrlLog(
  urls: UrlTable,
  chunks: Chunks,
  commit: (statements: D1PreparedStatement[]) => Promise<void>,
): Job<void> {
  if (urls.patches < LONG_LOG) return;
  const runFrom = (index: number, firstId: number) => ({ index, firstId, endId: firstId, strings: "", characters: 0 });
  let run = runFrom(0, 0);
  const replaceRun = (end: number): Promise<void> => {
    const { index, firstId, endId, strings } = run;
    const ids = Array.from({ length: endId - firstId }, (_, at) => firstId + at);
    return commit([chunks.put("urls", index, urls.patchOf(ids, strings)), chunks.clear("urls", index + 1, end)]);
  };
  let end = 0;
  for await (const { index, data } of chunks.all("urls")) {
    if (run.characters > 0 && run.characters + data.length > PIECE) {
      await replaceRun(index);
      run = runFrom(index, run.endId);
      yield index / urls.patches;
    }
    const { strings, size } = readPatch(data);
    if (strings) run.strings += run.strings ? `\n${strings}` : strings;
    run.endId = Math.max(run.endId, size);
    run.characters += data.length;
    end = index + 1;
  }
  await replaceRun(end);
}
