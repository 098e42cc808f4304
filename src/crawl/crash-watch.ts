import type { Caution } from "./gathering";

/** Loads in a row from one place, after which pages are tried one at a time, and after which the crawl is paused. */
const CAREFUL_AFTER = 3;
const HOPELESS_AFTER = 40;
const CAREFUL_VISITS = 200;

interface Note {
  place: string;
  loads: number;
  /** The last URL to be read alone, and how often it has been. */
  suspect?: [id: number, times: number];
  carefulVisits?: number;
}

export class Hopeless extends Error {}

/**
 * Notices a crawl that keeps killing its isolate. The notes are in the object's own storage, because a write there
 * is quick enough to make before each page.
 */
export class CrashWatch {
  constructor(private readonly storage: DurableObjectStorage) {}

  /** Called at each load of the crawl, with something that changes whenever it gets further. */
  async cautionAt(place: string): Promise<Caution> {
    const last = this.storage.kv.get<Note>("crashes");
    const note: Note = { ...last, place, loads: last?.place === place ? last.loads + 1 : 1 };
    if (note.loads > HOPELESS_AFTER) throw new Hopeless();
    if (note.loads >= CAREFUL_AFTER) note.carefulVisits = CAREFUL_VISITS;
    this.storage.kv.put("crashes", note);
    // The runtime drops an alarm after six failed tries, so a fresh one is set before anything risky.
    if (note.loads > 1) {
      await this.storage.setAlarm(Date.now() + 1000);
      await this.storage.sync();
    }
    const caution: Caution = {
      visits: note.carefulVisits ?? 0,
      culprit: note.suspect && note.suspect[1] >= 2 ? note.suspect[0] : null,
      suspect: async (id) => {
        note.suspect = [id, note.suspect?.[0] === id ? note.suspect[1] + 1 : 1];
        note.carefulVisits = caution.visits - 1;
        this.storage.kv.put("crashes", note);
        await this.storage.sync();
      },
    };
    return caution;
  }

  /** The next load is no sign of a crash, but the search for a page to blame goes on. */
  pause(): void {
    const note = this.storage.kv.get<Note>("crashes");
    if (note) this.storage.kv.put("crashes", { ...note, loads: 0 });
  }

  /** The next load is for a known reason, and is no sign of a crash. */
  excuse(): void {
    this.storage.kv.delete("crashes");
  }
}
