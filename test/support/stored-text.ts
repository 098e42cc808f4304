import { env } from "cloudflare:test";
import { KEYS_PER_CRAWL } from "../../src/store/ceilings";
import { Chunks } from "../../src/store/chunks";
import { decompress, toBlob } from "../../src/store/compression";
import { SiteSample } from "../../src/store/site-sample";

async function inflated(key, bytes) {
  const sample = new SiteSample(new Chunks(env.DB, Math.floor(key / KEYS_PER_CRAWL)));
  await sample.load();
  return decompress(toBlob(Uint8Array.from(bytes)), sample.bytes);
}

/** All that the database holds, with compressed values inflated, for a test that something was not stored. */
export async function storedText() {
  const tables = "SELECT name FROM sqlite_master WHERE type = 'table' AND name NOT LIKE '%cf_%'";
  const values = [];
  for (const [table] of await env.DB.prepare(tables).raw()) {
    for (const row of (await env.DB.prepare(`SELECT * FROM ${table}`).all()).results) {
      for (const [column, value] of Object.entries(row))
        values.push(Array.isArray(value) && column !== "edges" ? await inflated(row.key, value) : value);
    }
  }
  return values.join("\n");
}
