// The web UI in Chromium: from loading a view's address, or from an action, until the result is painted.
import { spawnSync } from "node:child_process";
import { chromium } from "playwright-core";
import { exportsOf } from "./formats.mjs";
import { CANCELLED } from "./table.mjs";

const LONGEST_JOB_MS = 300_000;
const ROWS = "table.grid:not([aria-busy=true]) td a";
const ROWS_OR_NONE = `${ROWS}, .empty:not(:has(progress))`;
const HITS = ".hits:not([aria-busy=true]), .reading:not(:has(progress, .skeleton)) .empty";

/** Runs in the page. Playwright's own waiting looks only every half second, which is too coarse. */
function painted([selector, timeoutMs]) {
  return new Promise((resolve, reject) => {
    const deadline = performance.now() + timeoutMs;
    (function look() {
      const alert = document.querySelector("[role=alert]:not(:empty)");
      if (alert) reject(new Error(alert.textContent));
      else if (document.querySelector(selector)) setTimeout(resolve);
      else if (performance.now() > deadline) reject(new Error(`Nothing matches ${selector}.`));
      else requestAnimationFrame(look);
    })();
  });
}

async function timeViews(time, page, { url, token }, { id, later, scan, project, startUrl, pages, rule, query }) {
  const at = `/crawls/${id}`;
  const shown = (selector, timeoutMs = 20_000) => page.evaluate(painted, [selector, timeoutMs]);
  const load = (path, selector) => page.goto(url + path, { waitUntil: "commit" }).then(() => shown(selector));
  const view = (feature, path, selector) => time(feature, () => load(path, selector));
  const job = (feature, path, selector) =>
    time(feature, async (answered) => {
      await load(path, `.empty progress, ${selector}`);
      answered();
      await shown(selector, LONGEST_JOB_MS);
    });
  const press = (selector) => page.locator(selector).first().dispatchEvent("click");
  /** Acts, and waits for the start of the answer that this asks for. */
  async function ask(address, act) {
    const [response] = await Promise.all([page.waitForResponse(address), act()]);
    if (!response.ok()) throw new Error(`${response.status()} ${await response.text()}`);
    return response;
  }
  const change = (feature, address, act, selector = ROWS) =>
    time(feature, async () => {
      await (await ask(address, act)).finished();
      await shown(selector, LONGEST_JOB_MS);
    });
  const type = (text) => page.getByRole("searchbox").fill(text);

  await view("Overview, in a new browser", `${at}#token=${token}`, "summary .rank");
  const table = (query) => `${at}/tables?${new URLSearchParams(query)}`;
  const sortBy = (label) => press(`th button:has(:text-is("${label}"))`);
  await view("Page list", table(), ROWS);
  // A short list is there whole, and asks for nothing more.
  if (pages > 500) {
    const toEnd = () => page.evaluate("scrollTo(0, 1e9)");
    await change("Page list, its end", /\/pages\?.*offset=[1-9]/, toEnd, "tbody tr:not(.pending) a");
    await load(table(), ROWS);
  }
  await change("Page list, filtered", /\/pages\?.*where=[^&]*ce/, () => type("ce"));
  await change("Page list, filtered, by PageRank", /\/pages\?.*sort=pageRank/, () => sortBy("PageRank"));
  await change("Page list, filtered, by title", /\/pages\?.*sort=title/, () => sortBy("Title"));
  await view("One page", `${at}/page?url=${startUrl}`, ".page-head");
  await view("Findings", `${at}/findings`, "details[id^=rule-]");
  await view("One rule's URLs", table({ where: `rules=${rule}` }), ROWS);
  await view("Failed URLs", table({ table: "other-urls", where: "status>=400" }), ROWS_OR_NONE);
  await job(
    "Table of pages, filtered and sorted",
    table({ where: "depth>1", sort: "inlinks", order: "desc" }),
    ROWS_OR_NONE,
  );
  await job("Table of links", table({ table: "links" }), ROWS);
  await job("Table of links, the broken ones", table({ table: "links", where: "broken" }), ROWS_OR_NONE);
  await job("Table of cases, one rule's", table({ table: "cases", where: `rule=${rule}` }), ROWS);
  await view("Site tree", `${at}/structure`, "svg [data-id]");
  await view("List of crawls", "/crawls", `a[href="${at}"]`);
  await view("List of projects", "/projects", `a[href="/projects/${project}"]`);
  await view("A project's history or health", `/projects/${project}`, `a[href="${at}"]`);
  if (scan) await view("Word counts", `/crawls/${scan}/words`, ".share");
  await job("Search, building the index", `${at}/search?q=index`, HITS);
  await change("Search", /\/search\?/, () => type(query), HITS);
  await job("Compare", `/crawls/${later}/compare?before=${id}`, ".versus");

  for (const { feature, fileName, crawl } of exportsOf({ id, scan })) {
    await load(`/crawls/${crawl}`, "summary .rank");
    await press("button:has-text('Export')");
    await shown("button.file");
    await time(feature, async (answered) => {
      await ask(/\/(export\?|report$)/, () => press(`button.file:has(b:text-is("${fileName}"))`));
      answered();
      await page.goto("about:blank");
      return CANCELLED;
    });
  }

  await load(`${at}/findings?rule=${rule}`, ".fold-body");
  await press(".fold-body button:has-text('Mute')");
  await shown("dialog form");
  await time("Audit again", async (answered) => {
    await ask(/\/audit$/, () => press("dialog form button"));
    answered();
    await shown("body:not(:has(dialog))", LONGEST_JOB_MS);
  });

  await load(at, "summary .rank");
  await press("#crawl-menu button:has-text('Delete')");
  await shown("dialog form");
  const isDeletion = (response) => response.request().method() === "DELETE";
  await change("Delete", isDeletion, () => press("dialog form button"), `a[href="/crawls/${later}"]`);
}

export async function timeUi(time, server, crawls) {
  const executablePath = spawnSync("which", ["chromium"], { encoding: "utf8" }).stdout.trim();
  if (!executablePath) return console.error("Skipping the UI: chromium is not on the PATH.");
  const browser = await chromium.launch({
    executablePath,
    args: ["--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"],
  });
  try {
    await timeViews(time, await browser.newPage({ acceptDownloads: false }), server, crawls);
  } finally {
    await browser.close();
  }
}
