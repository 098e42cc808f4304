import type { EngineEnv } from "../crawl/env";
import type { Import, Importer } from "../crawl/results/import";
import type { Reservation } from "../memory/pool";
import { longReads, tableBytes } from "../memory/shares";
import { Problem } from "../model/problem";
import type { Imported } from "../model/search";

/** An import whose next part takes longer is given up. The timer also keeps the object in memory meanwhile. */
const IDLE_MS = 5 * 60_000;
/** The longest line as text, as a page and as rows, beside a full batch. */
const READING_BYTES = 30_000_000;

export interface ImportPart extends Importer {
  id: string;
  bytes: Uint8Array;
  isFirst: boolean;
  isLast: boolean;
}

/** An import across calls. The crawl's alarm erases one that fails or is abandoned. */
export class Importing {
  private waiting: { work: Import; reservation: Reservation; timer: ReturnType<typeof setTimeout> } | null = null;

  constructor(
    private readonly env: EngineEnv,
    private readonly storage: DurableObjectStorage,
  ) {}

  private take(): Import | undefined {
    const { waiting } = this;
    if (waiting) clearTimeout(waiting.timer);
    waiting?.reservation.release();
    this.waiting = null;
    return waiting?.work;
  }

  async add({ id, bytes, isFirst, isLast, ...importer }: ImportPart): Promise<Imported> {
    if (!isFirst && this.waiting?.work.importer.user !== importer.user) {
      throw new Problem("not-found", `No import ${id} is waiting for a part; send the bundle again from its start.`);
    }
    const work = this.take() ?? new (await import("../crawl/results/import")).Import(this.env, id, importer);
    this.storage.kv.put("id", id);
    await this.storage.setAlarm(Date.now() + 2 * IDLE_MS);
    const need = { bytes: READING_BYTES + bytes.length + tableBytes(work.pages) };
    const reading = await longReads.take(need, IDLE_MS, (ms) => scheduler.wait(ms));
    try {
      await work.add(bytes);
      if (isLast) await work.finish();
    } catch (error) {
      await this.storage.setAlarm(Date.now());
      throw error;
    } finally {
      reading.release();
    }
    if (isLast) await this.storage.deleteAlarm();
    else {
      const reservation = longReads.reserveAtOnce({ bytes: tableBytes(work.pages) }, IDLE_MS);
      this.waiting = { work, reservation, timer: setTimeout(() => this.take(), IDLE_MS) };
    }
    return { id, pages: work.pages };
  }
}
