// The Worker as it runs on Cloudflare, with a stand-in for Browser Run whose sessions are the machine's own browser.
import { beforeEach, expect, test } from "vitest";
import { findChromium } from "../../../src/local/chromium";
import { auditSite, browserRun } from "../../support/example-audit";
import { until } from "../../support/local";
import { script } from "../../support/scripted-site";
import { html } from "../../support/server";

const CLOUDFLARE = { hasBrowser: true, SITEWALK_LOCAL: "", SITEWALK_SLICE_FETCHES: "5" };
const APP = `for (let part = 0; part < 12; part++) root.append(await (await fetch("/data?" + part)).text());
  root.insertAdjacentHTML("beforeend", '<a href="/next">Next</a>')`;

function site({ url }) {
  const { pathname } = new URL(url);
  if (pathname === "/app.js") return script(APP);
  if (pathname === "/data") return new Response("word ");
  if (pathname !== "/" && pathname !== "/next") return new Response(null, { status: 404 });
  return html('<div id="root"></div><script type="module" src="/app.js"></script>');
}
const crawl = (bindings, options = {}) => auditSite(site, { url: "https://site.test/", ...options }, bindings);

beforeEach(() => void Object.assign(browserRun, { calls: [], refusal: "" }));

test.runIf(findChromium())("a page's requests are spread over alarms, in one session that is then closed", async () => {
  const { status, finding } = await crawl(CLOUDFLARE);
  expect(status.summary.completeness.state).toBe("whole");
  expect(finding("js-content").evidence.map(({ value }) => value)).toEqual(
    Array(2).fill("scripts give 13 of 13 words"),
  );
  await until(() => browserRun.calls.length > 1);
  expect(browserRun.calls).toEqual([
    ["launch", expect.objectContaining({ guardrails: { allowedDomains: [] } })],
    ["close", "one"],
  ]);
});

test.each([
  [CLOUDFLARE, "browser time for today is used up"],
  [{ ...CLOUDFLARE, hasBrowser: false }, 'Add [browser] with binding = "BROWSER"'],
])("without a session, the crawl has no score and says why", async (bindings, why) => {
  browserRun.refusal = "Unable to create new browser: code: 429: message: Browser time limit exceeded for today";
  const { status, scores } = await crawl(bindings);
  expect(status.summary.completeness.gaps).toEqual([{ cause: "javascript", message: expect.stringContaining(why) }]);
  expect(scores.overall).toBeNull();
});

test("a caller without a token gets no session, whatever it asks for", async () => {
  const options = { url: "https://site.test/", javascript: "always", waitMs: 100 };
  const { status, requests } = await auditSite(site, options, CLOUDFLARE, { hasToken: false });
  expect(status.summary.completeness.gaps[0].message).toContain("Only callers with a token get a browser.");
  expect(browserRun.calls).toEqual([]);
  expect(JSON.stringify(requests)).not.toContain("/app.js");
});

test("a crawl that must render every page is not whole without a browser, though no page is empty", async () => {
  const options = { url: "https://site.test/", javascript: "always" };
  const { status } = await auditSite(() => html("<h1>Tea</h1><p>Call us."), options);
  expect(status.summary.completeness.gaps[0].message).toMatch(/^Pages were read without running their scripts/);
});
