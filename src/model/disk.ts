// What the local D1 (store/local-d1.ts) and the process that looks after its files (local/upkeep.ts) tell each other.

/** D1 runs no statement between a question and its answer, so its file may be worked on meanwhile. */
export interface DiskQuestion {
  /** The bytes that the waiting statements may add to the disk. */
  needed: number;
  /** The waiting statements remove something that must then be wiped from the files. */
  removes: boolean;
}

export interface DiskAnswer {
  /** The bytes that D1 may add before it asks again. */
  room: number;
  /** When work on the file falls due, so that D1 asks then even if it is idle. */
  askAgainMs: number | null;
}
