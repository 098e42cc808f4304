import { env } from "cloudflare:test";
import { expect, onTestFinished, vi } from "vitest";

/** Tells a commit by what it stores, and not by its guard, so that a test of the guard fails when the guard is gone. */
const isCommit = ({ statement }) => /UPDATE crawls SET .*\brevision = \?|INTO (runs|alerts)\b/s.test(statement);

/**
 * Puts `intercept(run, statements)` around each batch in which a crawl stores its work, or a project a run or an alert,
 * until the test ends. The test fails if there was no such batch.
 */
export function interceptCommits(intercept) {
  const prototype = Object.getPrototypeOf(env.DB);
  const batch = prototype.batch;
  let commits = 0;
  const spy = vi.spyOn(prototype, "batch").mockImplementation(function (statements) {
    const run = () => batch.call(this, statements);
    if (!statements.some(isCommit)) return run();
    commits++;
    return intercept(run, statements);
  });
  onTestFinished(() => {
    spy.mockRestore();
    expect(commits, "the number of commits that were intercepted").toBeGreaterThan(0);
  });
}

/** Counts D1's calls and rows, and checks each statement against D1's limits, until the test ends. */
export function meterDatabase() {
  const meter = { calls: 0, rowsWritten: 0, rowsRead: 0, mostParameters: 0, mostRowBytes: 0 };
  const [database, statement] = [env.DB, env.DB.prepare("SELECT 1")].map(Object.getPrototypeOf);
  const { batch } = database;
  async function send(statements) {
    meter.calls++;
    for (const { params } of statements) {
      meter.mostParameters = Math.max(meter.mostParameters, params.length);
      for (const value of params) meter.mostRowBytes = Math.max(meter.mostRowBytes, new Blob([String(value)]).size);
    }
    const answers = await batch.call(env.DB, statements);
    for (const { meta } of answers) {
      meter.rowsWritten += meta.rows_written;
      meter.rowsRead += meta.rows_read;
    }
    return answers;
  }
  // Only a batch reports its rows for every kind of call.
  const shapes = {
    all: (answer) => answer,
    run: (answer) => answer,
    raw: ({ results }) => results.map(Object.values),
    first: ({ results }, column) => (column ? results[0]?.[column] : results[0]) ?? null,
  };
  const spies = Object.entries(shapes).map(([name, shape]) =>
    vi.spyOn(statement, name).mockImplementation(async function (column) {
      return shape((await send([this]))[0], column);
    }),
  );
  spies.push(vi.spyOn(database, "batch").mockImplementation(send));
  onTestFinished(() => {
    for (const spy of spies) spy.mockRestore();
  });
  return meter;
}
