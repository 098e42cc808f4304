import { below, CHUNKS_PER_KIND } from "./ceilings";
import { CHUNK_CODES } from "./codes";
import { compress, decompress, selectedValue, storedValue } from "./compression";
import { keyOf } from "./packing";

export type ChunkKind = keyof typeof CHUNK_CODES;

/** The large kinds that compress well. Most others are small, or hold numbers that are packed already. */
const COMPRESSED = new Set<ChunkKind>(["urls", "ranks", "rank-columns", "audit", "affected", "tracking"]);

/** At three bytes a character, a piece still fits D1's row. */
export const PIECE = 600_000;
const READ_CHARACTERS = 4_000_000;

/** A crawl's packed data: numbered rows of text, in a range of keys for each kind. */
export class Chunks {
  constructor(
    private readonly db: D1Database,
    private readonly crawl: number,
  ) {}

  private key(kind: ChunkKind, index: number): number {
    return keyOf(this.crawl, CHUNK_CODES[kind] * CHUNKS_PER_KIND + below(CHUNKS_PER_KIND, index, "chunk number"));
  }

  put(kind: ChunkKind, index: number, data: string): D1PreparedStatement {
    return this.db
      .prepare(`INSERT OR REPLACE INTO chunks VALUES (?1, ${storedValue("?2")})`)
      .bind(this.key(kind, index), COMPRESSED.has(kind) ? compress(data) : data);
  }

  async get(kind: ChunkKind, index: number): Promise<string | null> {
    const stored = await this.db
      .prepare(`SELECT ${selectedValue("data")} AS data FROM chunks WHERE key = ?`)
      .bind(this.key(kind, index))
      .first<string>("data");
    return stored && decompress(stored);
  }

  remove(kind: ChunkKind, index: number): D1PreparedStatement {
    return this.db.prepare("DELETE FROM chunks WHERE key = ?").bind(this.key(kind, index));
  }

  clear(kind: ChunkKind, from = 0, to = CHUNKS_PER_KIND): D1PreparedStatement {
    return this.db
      .prepare("DELETE FROM chunks WHERE key >= ? AND key < ?")
      .bind(this.key(kind, from), this.key(kind, 0) + to);
  }

  /** The rows of a kind from an index on, in order, read a few megabytes at a time. */
  async *all(kind: ChunkKind, first = 0, firstLimit = 16): AsyncGenerator<{ index: number; data: string }> {
    const end = this.key(kind, 0) + CHUNKS_PER_KIND;
    for (let from = this.key(kind, first), limit = firstLimit; ; ) {
      const rows = await this.db
        .prepare(`SELECT key, ${selectedValue("data")} FROM chunks WHERE key >= ? AND key < ? ORDER BY key LIMIT ?`)
        .bind(from, end, limit)
        .raw<[number, string]>();
      let characters = 1;
      for (const [key, stored] of rows) {
        const data = decompress(stored);
        from = key + 1;
        characters += data.length;
        yield { index: key - this.key(kind, 0), data };
      }
      if (rows.length < limit) return;
      limit = Math.max(2, Math.min(limit * 8, 2000, Math.floor((limit * READ_CHARACTERS) / characters)));
    }
  }

  /** Replaces a kind's rows with one JSON value of any size. */
  putJson(kind: ChunkKind, value: unknown): D1PreparedStatement[] {
    const json = JSON.stringify(value);
    const statements: D1PreparedStatement[] = [];
    for (let at = 0; at < json.length; ) {
      // Half a surrogate pair would not survive being stored.
      const end = at + PIECE + (json.codePointAt(at + PIECE - 1)! > 0xffff ? 1 : 0);
      statements.push(this.put(kind, statements.length, json.slice(at, end)));
      at = end;
    }
    return [...statements, this.clear(kind, statements.length)];
  }

  async json<T>(kind: ChunkKind): Promise<T | null> {
    const json = (await Array.fromAsync(this.all(kind), ({ data }) => data)).join("");
    return json ? (JSON.parse(json) as T) : null;
  }
}
