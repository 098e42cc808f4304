export interface Polling<T> {
  /** The milliseconds to pause before asking again, or false if this answer is the last. */
  again(answer: T): number | false;
  /** The same for an error, given how many came in a row. False throws it, and so does leaving this out. */
  retry?(error: unknown, failures: number): number | false;
  /** Ends the polling, which then throws. */
  signal?: AbortSignal;
}

function pause(ms: number, signal?: AbortSignal): Promise<void> {
  return new Promise((resolve) => {
    const end = (): void => {
      clearTimeout(timer);
      signal?.removeEventListener("abort", end);
      resolve();
    };
    const timer = setTimeout(end, ms);
    signal?.addEventListener("abort", end);
  });
}

/** Asks until `again` says to stop, and returns the last answer. Neither callback runs once `signal` has aborted. */
export async function poll<T>(ask: (isFirst: boolean) => Promise<T>, { again, retry, signal }: Polling<T>): Promise<T> {
  for (let [isFirst, failures] = [true, 0]; ; isFirst = false) {
    const [outcome] = await Promise.allSettled([ask(isFirst)]);
    signal?.throwIfAborted();
    const isAnswer = outcome.status === "fulfilled";
    failures = isAnswer ? 0 : failures + 1;
    const pauseMs = isAnswer ? again(outcome.value) : (retry?.(outcome.reason, failures) ?? false);
    if (pauseMs === false) return isAnswer ? outcome.value : Promise.reject(outcome.reason);
    await pause(pauseMs, signal);
    signal?.throwIfAborted();
  }
}
