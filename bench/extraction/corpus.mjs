import { createHash } from "node:crypto";
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { gunzipSync } from "node:zlib";

export const SETS = ["wcxb", "articles", "snippets"];

/** A third of each set is never fitted or tuned on. */
const isHeldOut = (id) => createHash("sha256").update(id).digest().readUInt32BE(0) % 3 === 0;

/** A set's pages with their truths. `directory` holds the sets, or a folder `extraction` that does. */
export function loadSet(directory, set) {
  const folder = [join(directory, set), join(directory, "extraction", set)].find(existsSync);
  if (!folder) return [];
  const unzip = (name) => gunzipSync(readFileSync(join(folder, name)));
  return JSON.parse(unzip("truth.json.gz")).map((truth) => ({
    ...truth,
    set,
    url: URL.canParse(truth.url) ? new URL(truth.url).href.split("#")[0] : "https://example.com/",
    heldOut: isHeldOut(truth.id),
    contentType: set === "snippets" ? "text/html" : "text/html; charset=utf-8",
    read: () => unzip(`html/${truth.id}.html.gz`),
  }));
}
