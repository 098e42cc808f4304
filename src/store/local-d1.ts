// A Worker of its own, used only by the local runtime. It wraps workerd's built-in D1, which can neither see how full
// the disk is nor shrink its file, and leaves both to the process that started it (local/upkeep.ts).
// @ts-expect-error local/config.ts supplies this module, which has no types.
import builtInEntrypoint, { D1Database as BuiltInDatabase } from "d1.js";
import type { DiskAnswer, DiskQuestion } from "../model/disk";
import { takingTurns } from "../model/turns";

interface Query {
  sql: string;
  params?: unknown[];
}

/** Other programs write to the disk too, so an answer is soon out of date. */
const ANSWER_LASTS_MS = 1000;
/** A crawl may write this many characters to a full disk, which is enough to start and to finish a stage. */
const LARGE_WRITE = 64_000;
/** What any write may add to the write-ahead log besides its own data. */
const WRITE_OVERHEAD = 64_000;
/** If the other process has been killed, the database goes on working as the built-in one does. */
const NO_ANSWER: DiskAnswer = { room: Number.POSITIVE_INFINITY, askAgainMs: null };

const STORES_PAGES = /^INSERT INTO pages\b/;
const STORES_CRAWL_DATA = /^(INSERT|REPLACE)[A-Z ]* INTO (chunks|texts|entries|dictionary|attachment_parts)\b/;
/** The last is `requestWipe` in deletion.ts. */
const REMOVES =
  /^(DELETE FROM (crawls|projects|users|tokens)\b|UPDATE projects SET.*\b(options|webhook) =|SELECT 'wipe')/s;

const charactersOf = ({ params = [] }: Query): number =>
  params.reduce<number>((sum, value) => sum + (typeof value === "string" ? value.length : 0), 0);

export class D1Database extends BuiltInDatabase {
  declare env: { UPKEEP: Fetcher };
  readonly #inTurn = takingTurns();
  #room = 0;
  #answeredAt = 0;
  #timer: ReturnType<typeof setTimeout> | undefined;

  /**
   * Refuses a crawl's data while the disk still has some room. That room is for the small writes that pause the crawl,
   * send its alert and delete things, and for the Durable Objects, which break on a failed write.
   */
  run(queries: Query[], bookmarked: boolean): Promise<unknown> {
    const writes = queries.filter(({ sql }) => !sql.startsWith("SELECT"));
    const characters = writes.reduce((sum, query) => sum + charactersOf(query), 0);
    // Data is written twice: to the log, and from there to the database.
    const needed = writes.length > 0 ? 2 * characters + WRITE_OVERHEAD : 0;
    const has = (pattern: RegExp): boolean => queries.some(({ sql }) => pattern.test(sql));
    const isRefusable = has(STORES_PAGES) || (characters > LARGE_WRITE && has(STORES_CRAWL_DATA));
    const removes = has(REMOVES);
    return this.#inTurn(async () => {
      const isOutOfDate = Date.now() - this.#answeredAt > ANSWER_LASTS_MS;
      if (removes || needed > this.#room || isOutOfDate) await this.#ask({ needed, removes });
      if (needed > this.#room && isRefusable) throw new Error("database or disk is full: SQLITE_FULL");
      this.#room = Math.max(0, this.#room - needed);
      return super.run(queries, bookmarked);
    });
  }

  async #ask(question: DiskQuestion): Promise<void> {
    const { room, askAgainMs } = await this.env.UPKEEP.fetch("http://local/disk", {
      method: "POST",
      body: JSON.stringify(question),
    })
      .then((response) => response.json<DiskAnswer>())
      .catch(() => NO_ANSWER);
    this.#room = room;
    this.#answeredAt = Date.now();
    clearTimeout(this.#timer);
    if (askAgainMs === null) return;
    this.#timer = setTimeout(() => this.#inTurn(() => this.#ask({ needed: 0, removes: false })), askAgainMs);
  }
}

export default builtInEntrypoint;
