// Reading a page is synchronous. When many crawls have pages ready, every step of a status request would wait behind
// all of them. So those pages are read one at a time, with a break after every few milliseconds in which all else runs.

/** Reading this much takes about 5 ms. */
const BYTES_BETWEEN_BREAKS = 150_000;
/** An object can vanish without ending its turn, so nobody waits for longer than this. */
const LONGEST_WAIT_MS = 5000;

let lastTurn: Promise<void> = Promise.resolve();
let bytesSinceBreak = 0;

/** Resolves when the caller may read a page of this size. It must start to do so at once. */
export async function readingTurn(bytes: number): Promise<void> {
  const before = lastTurn;
  const { promise, resolve: endTurn } = Promise.withResolvers<void>();
  lastTurn = promise;
  let timer: ReturnType<typeof setTimeout> | null = null;
  await Promise.race([before, new Promise((resolve) => (timer = setTimeout(resolve, LONGEST_WAIT_MS)))]);
  clearTimeout(timer);
  if (bytesSinceBreak >= BYTES_BETWEEN_BREAKS) {
    await scheduler.wait(0);
    bytesSinceBreak = 0;
  }
  bytesSinceBreak += bytes;
  endTurn();
}
