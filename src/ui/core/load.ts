import { useLayoutEffect, useState } from "preact/hooks";
import { poll } from "../../client/poll";
import type { Answer, Input, JobRoute, JsonRoute } from "../../client/types";
import { FIRST_WAIT_MS } from "../../model/limits";
import { api, isProblem } from "./api";
import { Cell, useCell } from "./cell";
import { token } from "./storage";

const MOST_KEPT = 40;
export const RECONNECT_MS = 3000;
export const JOB_WAIT_MS = 1000;
const JOB_PAUSE_MS = 50;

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
  /** `data` is the answer to an earlier request. */
  isStale: boolean;
}

interface Loading<T> {
  /** The milliseconds after which to ask again, or false to stop. */
  again?: (data: T) => number | false;
  /** Go on showing the last answer until the new one comes, as a list does while its filter is typed. */
  keepsLast?: boolean;
}

/** Runs `load`, and runs it again when `key` changes or on `refresh()`. A null key loads nothing. */
export function useLoad<T>(
  key: string | null,
  load: (signal: AbortSignal, isFirst: boolean) => Promise<T>,
  { again, keepsLast }: Loading<T> = {},
): Loaded<T> {
  const [state, setState] = useState<{ key?: string; data?: T; error?: Error }>({});
  const round = useCell(epoch);

  // `useEffect` would wait for a frame before sending the request.
  useLayoutEffect(() => {
    if (key === null) return;
    const stop = new AbortController();
    const { signal } = stop;
    poll((isFirst) => load(signal, isFirst), {
      signal,
      again(data) {
        kept.set(key, data);
        if (kept.size > MOST_KEPT) kept.delete(kept.keys().next().value!);
        setState({ key, data });
        return again?.(data) ?? false;
      },
      retry(error) {
        const mayPass = isProblem(error, "unavailable");
        if (!mayPass) kept.delete(key);
        setState({ key, data: kept.get(key) as T | undefined, error: error as Error });
        return mayPass && again ? RECONNECT_MS : false;
      },
    }).catch(() => {}); // `retry` has shown the error already.
    return () => stop.abort();
  }, [key, round]);

  if (state.key === key) return { data: state.data, error: state.error, isStale: false };
  const known = key === null ? undefined : (kept.get(key) as T | undefined);
  const last = keepsLast && key !== null ? state.data : undefined;
  return { data: known ?? last, error: undefined, isStale: !known && last !== undefined };
}

/** A route's answer, which is loaded again when the input changes. A null input loads nothing. */
export const useApi = <Key extends JsonRoute>(
  route: Key,
  input: Input<Key> | null,
  loading?: Loading<Answer<Key>>,
): Loaded<Answer<Key>> =>
  useLoad(input && JSON.stringify([route, input]), (signal) => api.call(route, { ...input!, signal }), loading);

/** A job's progress until it is done, and then its result. */
export function useJob<Key extends JobRoute>(
  route: Key,
  input: Input<Key> | null,
  keepsLast = false,
): Loaded<Answer<Key>> {
  const load = (signal: AbortSignal, isFirst: boolean): Promise<Answer<Key>> =>
    api.call(route, { ...input!, query: { ...input!.query, wait: isFirst ? FIRST_WAIT_MS : JOB_WAIT_MS }, signal });
  const again = (answer: object): number | false => "progress" in answer && JOB_PAUSE_MS;
  return useLoad(input && JSON.stringify([route, input]), load, { again, keepsLast });
}
