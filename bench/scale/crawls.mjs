// Makes the crawls that are then read. They are runs of one project, so that its views and dictionary are real too.
import assert from "node:assert/strict";
import { setTimeout as sleep } from "node:timers/promises";
import { fail } from "./table.mjs";

const SCAN = { words: "scan", item: "main", fields: { heading: "h2" } };

/** Waits for a crawl, and gives its last status with the time that it took to finalise. */
export async function finished(server, id) {
  let finalisingSince = null;
  for (;;) {
    const status = await server.api(`/api/crawls/${id}?wait=500`);
    if (status.progress.phase === "aggregation") finalisingSince ??= performance.now();
    if (status.state === "complete")
      return { ...status, finalisingMs: finalisingSince ? performance.now() - finalisingSince : 0 };
    assert(
      status.state === "running" || status.state === "queued",
      `The crawl is ${status.state}: ${status.reason?.message}`,
    );
  }
}

async function run(server, project, name, options = {}) {
  const { id } = await server.api(`/api/projects/${project}/crawls`, options);
  const { summary, finalisingMs } = await finished(server, id);
  const { fetchedPages: pages, durationMs, usage, startUrl } = summary;
  console.log(
    `${name}: ${pages} pages (${(usage.bytesDownloaded / 1e6).toFixed(0)} MB) in ${(durationMs / 1000).toFixed(1)} s, ${(finalisingMs / 1000).toFixed(1)} s of it finalising:`,
    `${(durationMs / pages).toFixed(2)} ms and ${(usage.rowsWritten / pages).toFixed(2)} rows written a page;`,
    `${usage.alarms} alarms, the longest ${(usage.longestAlarmMs / 1000).toFixed(1)} s.`,
  );
  // The project compares each run with the one before, which must not run into the next timing.
  while (!(await server.api(`/api/projects/${project}/runs/${id}`)).run.judged) await sleep(100);
  return { id, startUrl, pages };
}

/**
 * `id` is the crawl to read, `later` the one to compare it with, and `scan` the one that counted words and extracted
 * items, if any did.
 * `rule` is the one that the most pages fail.
 */
export async function crawlSite(server, url, countsWords) {
  const { project } = await server.api("/api/projects", {
    url,
    name: `scale-${Date.now()}`,
    options: { maxPages: 0, delayMs: 0, concurrency: 6 },
  });
  const first = await run(server, project.id, "First crawl");
  const later = await run(server, project.id, "Second crawl");
  const scan = countsWords
    ? await run(server, project.id, "Word scan, with items", SCAN).catch((error) => fail("Word scan", error))
    : undefined;
  const { findings } = await server.api(`/api/crawls/${first.id}/findings`);
  const { rule } = findings.reduce((most, finding) => (finding.count > most.count ? finding : most));
  return { ...first, project: project.id, later: later.id, scan: scan?.id, rule };
}
