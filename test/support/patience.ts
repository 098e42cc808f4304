/** How long a test waits for something that must happen. It only ends a test that would hang. */
export const PATIENCE_MS = 120_000;
