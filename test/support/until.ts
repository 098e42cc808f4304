import { vi } from "vitest";
import { PATIENCE_MS } from "./patience";

/** Waits until `check` gives a value that is true. */
export const until = <T>(check: () => T | Promise<T>) => vi.waitUntil(check, { timeout: PATIENCE_MS, interval: 10 });
