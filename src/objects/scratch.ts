import { deflateRawSync, inflateRawSync } from "node:zlib";
import { Problem } from "../model/problem";
import type { Scratch } from "../tables/query/runs";

const CREATE = "CREATE TABLE IF NOT EXISTS scratch (key INTEGER PRIMARY KEY, data BLOB NOT NULL)";
/** Each query has its own range of keys. */
const BLOCKS_PER_QUERY = 2 ** 28;

export interface OpenScratch extends Scratch {
  clear(): void;
}

/** Where large sorts keep their blocks: in the Durable Object's own storage, which is read without a subrequest. */
export class ScratchSpace {
  private queries = 0;
  private hasWritten = false;

  constructor(private readonly sql: SqlStorage) {}

  /** Touches the storage only once a block is put. */
  open(): OpenScratch {
    const { sql } = this;
    const first = this.queries++ * BLOCKS_PER_QUERY;
    let blocks = 0;
    const removeRange = (from: number, to: number): void =>
      void sql.exec("DELETE FROM scratch WHERE key >= ? AND key < ?", first + from, first + to);
    // Deleting or continuing the crawl empties the object's storage, this table included.
    const hasTable = (): boolean => sql.exec("SELECT 1 FROM sqlite_master WHERE name = 'scratch'").toArray().length > 0;
    return {
      put: (text) => {
        // An earlier instance of the object may have left its blocks behind.
        if (!this.hasWritten) sql.exec("DROP TABLE IF EXISTS scratch");
        this.hasWritten = true;
        if (blocks === 0) sql.exec(CREATE);
        sql.exec("INSERT INTO scratch VALUES (?, ?)", first + blocks, deflateRawSync(text, { level: 1 }));
        return blocks++;
      },
      get(block) {
        const [row] = hasTable() ? sql.exec("SELECT data FROM scratch WHERE key = ?", first + block).toArray() : [];
        if (!row) throw new Problem("unavailable", "The sorted rows are no longer kept; ask again.");
        return inflateRawSync(row.data as ArrayBuffer).toString();
      },
      remove: (block) => removeRange(block, block + 1),
      clear() {
        if (blocks > 0 && hasTable()) removeRange(0, blocks);
      },
    };
  }
}
