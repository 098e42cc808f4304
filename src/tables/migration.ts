import * as z from "zod";
import { VERDICTS } from "../model/attachments";
import type { StoredMigration, StoredVerdict } from "../model/migration";
import { VerdictName } from "../model/schemas/attachments";
import { flag, number, text } from "../model/schemas/basics";
import { NO_URL, type UrlIndex } from "../model/urls";
import type { QueryTable } from "./query/query-table";
import { columnMaker } from "./table";

const column = columnMaker<StoredVerdict>();
const isUrl = true;

const columns = {
  row: column("Row", z.int(), ({ id }) => id + 1),
  url: column("Old URL", text, ({ url }) => url, { isUrl }),
  expected: column("Expected URL", text.nullable(), ({ expected }) => expected, { isUrl }),
  verdict: column("Verdict", VerdictName, ({ verdict }) => verdict),
  needsFix: column("Needs a fix", flag, ({ verdict }) => VERDICTS[verdict]),
  status: column("Status", number.nullable(), ({ status }) => status),
  hops: column("Hops", number.nullable(), ({ hops }) => hops),
  finalUrl: column("Final URL", text.nullable(), ({ finalUrl }) => finalUrl, { isUrl }),
  finalStatus: column("Final status", number.nullable(), ({ finalStatus }) => finalStatus),
  suggestion: column("Closest live page", text.nullable(), ({ suggestion }) => suggestion, { isUrl }),
  chain: column("Chain", text.nullable(), ({ chain }) => chain),
};

async function* rowsWith(ids: number[], migration: StoredMigration): AsyncIterable<StoredVerdict[]> {
  const wanted = new Set(ids);
  const found = new Map<number, StoredVerdict>();
  for await (const part of migration.parts()) {
    for (const row of part) if (wanted.has(row.id)) found.set(row.id, row);
    if (found.size === wanted.size) break;
  }
  yield ids.flatMap((id) => found.get(id) ?? []);
}

/** A row for each row of a file of old URLs. It is in the segment of the URL where it ends. */
export const migrationTable = (migration: StoredMigration, urls: UrlIndex): QueryTable<StoredVerdict> => ({
  name: "migration",
  label: "Migration",
  columns,
  idsPerScan: 5000,
  ids: () => Array.from({ length: migration.rows }, (_, id) => id),
  scan: (ids) => rowsWith(ids, migration),
  urlOf: ({ finalUrl }) => (finalUrl ? urls.find(finalUrl) : NO_URL),
});
