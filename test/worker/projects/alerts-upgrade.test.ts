import { env } from "cloudflare:test";
import { expect, test } from "vitest";
import { kinds, NOINDEX, pagesOf, smallSite, WALLED, watched } from "../../support/projects";
import { article, links, redirect } from "../../support/sites";

test("a project of format 1 takes its sightings from the runs that it kept, and drops a parked baseline", async () => {
  const [site, parked] = [smallSite(), smallSite()];
  const { project, after } = await watched(site);
  const home = site.routes["/"];
  await after({ "/prices": WALLED });
  await after({ "/": redirect(parked.url) });
  const [, walled] = await project.runs();
  // Format 1 had no sightings, and took every run that ended as complete.
  await env.DB.batch(
    [
      "DELETE FROM watches WHERE project = ?",
      "DELETE FROM sightings WHERE project = ?",
      "DELETE FROM alerts WHERE project = ?",
      "UPDATE runs SET verdict = 'complete', trouble = NULL WHERE project = ?",
    ].map((sql) => env.DB.prepare(sql).bind(project.id)),
  );

  const alert = await after({ "/": home, "/prices": article("Prices", links("/"), NOINDEX) });
  expect([kinds(alert), pagesOf(alert)]).toEqual([["not-indexable"], { "not-indexable": ["/prices (noindex)"] }]);
  expect([(await project.runs())[0].changes.before, await project.alerts()]).toEqual([walled.id, [alert]]);
});
