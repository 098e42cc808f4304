import { useLayoutEffect, useState } from "preact/hooks";
import { FIRST_WAIT_MS } from "../../model/limits";
import { api, isProblem } from "./api";
import { Cell, useCell } from "./cell";
import { token } from "./storage";

const MOST_KEPT = 40;
const RECONNECT_MS = 3000;
const JOB_WAIT_MS = 1000;

/** Earlier answers, shown at once while they are asked for again. */
const kept = new Map<string, unknown>();
token.follow(() => kept.clear());

/** Rises whenever something on the server has changed. */
export const epoch = new Cell(0);

/** Loads everything on screen again. */
export function refresh(): void {
  kept.clear();
  epoch.set(epoch.value + 1);
}

export interface Loaded<T> {
  data: T | undefined;
  error: Error | undefined;
  /** `data` answers an earlier key. */
  isStale: boolean;
}

interface Loading<T> {
  /** In place of a GET of the key. */
  load?: (signal: AbortSignal) => Promise<T>;
  /** The milliseconds after which an answer is asked for again. */
  again?: (data: T) => number | false;
  /** The key is a job's path with a query, and is asked for with a `wait`. */
  isJob?: boolean;
  /** Go on showing the last key's answer, as a list does while its filter is typed. */
  keepsLast?: boolean;
}

export function useLoad<T>(key: string | null, { load, again, isJob, keepsLast }: Loading<T> = {}): Loaded<T> {
  const [state, setState] = useState<{ key?: string; data?: T; error?: Error }>({});
  const round = useCell(epoch);

  // An ordinary effect would wait for a frame before it asks.
  useLayoutEffect(() => {
    if (key === null) return;
    const stop = new AbortController();
    const { signal } = stop;
    let timer: ReturnType<typeof setTimeout> | undefined;
    const ask = async (jobWait = JOB_WAIT_MS): Promise<void> => {
      try {
        const data = await (load ? load(signal) : api<T>(isJob ? `${key}&wait=${jobWait}` : key, { signal }));
        if (signal.aborted) return;
        kept.set(key, data);
        if (kept.size > MOST_KEPT) kept.delete(kept.keys().next().value!);
        setState({ key, data });
        const wait = again?.(data) ?? false;
        if (wait !== false) timer = setTimeout(ask, wait);
      } catch (error) {
        if (signal.aborted) return;
        const mayPass = isProblem(error, "offline", "unavailable");
        if (!mayPass) kept.delete(key);
        setState({ key, data: kept.get(key) as T | undefined, error: error as Error });
        if (mayPass && again) timer = setTimeout(ask, RECONNECT_MS);
      }
    };
    ask(FIRST_WAIT_MS);
    return () => {
      stop.abort();
      clearTimeout(timer);
    };
  }, [key, round]);

  if (state.key === key) return { data: state.data, error: state.error, isStale: false };
  const known = key === null ? undefined : (kept.get(key) as T | undefined);
  const last = keepsLast && key !== null ? state.data : undefined;
  return { data: known ?? last, error: undefined, isStale: !known && last !== undefined };
}
