// Reading a page, or auditing a batch of them, is synchronous. When many crawls have such work ready, every step of a
// status request would wait behind all of it. So they take turns, with a break every few milliseconds for all else.
import { runningCrawls } from "../memory/shares";

/** Reading this much takes about 5 ms. */
const BYTES_BETWEEN_BREAKS = 150_000;
const LONGEST_BREAK_MS = 10;
/** An object can vanish without ending its turn, so nobody waits for longer than this. */
const LONGEST_WAIT_MS = 5000;

let lastTurn: Promise<void> = Promise.resolve();
let bytesSinceBreak = 0;

/**
 * Resolves when the caller may work on this many bytes, which it must start at once. Without a size, a break follows.
 * A crawl that runs alone does not wait.
 */
export async function awaitTurn(bytes = BYTES_BETWEEN_BREAKS): Promise<void> {
  if (runningCrawls.count < 2) return;
  const before = lastTurn;
  const { promise, resolve: endTurn } = Promise.withResolvers<void>();
  lastTurn = promise;
  let timer: ReturnType<typeof setTimeout> | null = null;
  const timeout = new Promise((resolve) => {
    timer = setTimeout(resolve, LONGEST_WAIT_MS);
  });
  await Promise.race([before, timeout]);
  clearTimeout(timer);
  if (bytesSinceBreak >= BYTES_BETWEEN_BREAKS) {
    // A request takes several steps. After a large page it gets time for all of them, or each would wait for such a page.
    await scheduler.wait(Math.min(LONGEST_BREAK_MS, Math.floor(bytesSinceBreak / BYTES_BETWEEN_BREAKS) - 1));
    bytesSinceBreak = 0;
  }
  bytesSinceBreak += bytes;
  endTurn();
}
