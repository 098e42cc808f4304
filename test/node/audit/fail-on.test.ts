import { expect, onTestFinished, test } from "vitest";
import { sitewalk } from "../../support/local";
import { html, serveSite } from "../../support/server";

test("--fail-on does not pass a site of which no page could be judged", async () => {
  const site = await serveSite(() => html('<title>App</title><div id="root"></div><script src="/app.js"></script>'));
  onTestFinished(() => site.close());
  const { code, stderr } = await sitewalk([site.origin, "--delay", "0", "--fail-on", "critical"]);
  expect(stderr).toContain("Failed --fail-on critical: no page could be judged.");
  expect(code).toBe(4);
});
