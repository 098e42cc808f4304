import { env } from "cloudflare:test";
import { expect, test } from "vitest";
import { keyHash } from "../../../src/projects/sightings";
import { readSightings, SightingWriter } from "../../../src/store/sightings";
import { findWatch, saveWatch } from "../../../src/store/watches";
import { meterDatabase } from "../../support/database";
import { smallSite, WALLED, watched } from "../../support/projects";

const PAGES = 200_000;

test("the sightings of 200,000 pages are carried and judged in few rows", async () => {
  const site = smallSite();
  const { project, after } = await watched(site);
  const watch = await findWatch(env.DB, project.id);
  const [[{ terms }]] = await Array.fromAsync(readSightings(env.DB, project.id, watch.latest));
  const writer = new SightingWriter(env.DB, project.id, watch.latest.run, "missed");
  for (let page = 0; page < PAGES; page++) {
    writer.add({
      key: `/prices/a-product-with-a-long-name-${page}`,
      standing: "indexable",
      terms,
      parent: keyHash("/prices"),
    });
    if (writer.isFull) await writer.flush();
  }
  await writer.flush();
  watch.latest.parts += writer.parts;
  await saveWatch(env.DB, watch).run();

  const meter = meterDatabase();
  const prices = site.routes["/prices"];
  expect(await after({ "/prices": WALLED })).toBeNull();
  expect(meter.rowsWritten).toBeLessThan(400);
  expect(meter.mostRowBytes).toBeLessThan(500_000);
  expect((await after({ "/prices": prices })).reasons).toMatchObject([{ kind: "removed", count: PAGES }]);
  expect((await findWatch(env.DB, project.id)).latest.parts).toBe(1);
});
