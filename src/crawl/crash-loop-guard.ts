import type { CrashRecovery } from "../engine/services";

/** After this many loads in a row at one position, pages are read one at a time. */
const CAREFUL_AFTER = 3;
/** After this many, the crawl is paused. */
const GIVE_UP_AFTER = 40;
const CAREFUL_VISITS = 200;

/** Its keys are a stored format. */
interface Note {
  /** The crawl's position at the last load. */
  place: string;
  loads: number;
  /** The last URL to be read alone, and how often it has been. */
  suspect?: [id: number, times: number];
  carefulVisits?: number;
}

/** The crawl has been loaded again and again without getting further. */
export class CrashLoop extends Error {}

/**
 * Notices a crawl that keeps killing its isolate, by how often it is loaded at the same position. The notes are in the
 * object's own storage, because a write there is quick enough to make before each page.
 */
export class CrashLoopGuard {
  constructor(private readonly storage: DurableObjectStorage) {}

  /** Called at each load of the crawl, with a text that changes whenever the crawl gets further. */
  async recoveryAt(position: string): Promise<CrashRecovery> {
    const last = this.storage.kv.get<Note>("crashes");
    const note: Note = { ...last, place: position, loads: last?.place === position ? last.loads + 1 : 1 };
    if (note.loads > GIVE_UP_AFTER) throw new CrashLoop();
    if (note.loads >= CAREFUL_AFTER) note.carefulVisits = CAREFUL_VISITS;
    this.storage.kv.put("crashes", note);
    // The runtime drops an alarm after six failed tries, so a fresh one is set before anything risky.
    if (note.loads > 1) {
      await this.storage.setAlarm(Date.now() + 1000);
      await this.storage.sync();
    }
    const recovery: CrashRecovery = {
      carefulVisits: note.carefulVisits ?? 0,
      culprit: note.suspect && note.suspect[1] >= 2 ? note.suspect[0] : null,
      suspect: async (id) => {
        note.suspect = [id, note.suspect?.[0] === id ? note.suspect[1] + 1 : 1];
        note.carefulVisits = recovery.carefulVisits - 1;
        this.storage.kv.put("crashes", note);
        await this.storage.sync();
      },
    };
    return recovery;
  }

  /** The engine ended in good order, so the next load is no sign of a crash. Any search for a page to blame goes on. */
  resetLoads(): void {
    const note = this.storage.kv.get<Note>("crashes");
    if (note) this.storage.kv.put("crashes", { ...note, loads: 0 });
  }

  /** The next load will be for a known reason, such as a long wait or a caller's request. */
  clear(): void {
    this.storage.kv.delete("crashes");
  }
}
