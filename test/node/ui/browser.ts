import { readFileSync } from "node:fs";
import axe from "axe-core";
import {
  type Browser,
  type BrowserContextOptions,
  chromium,
  type Dialog,
  type Locator,
  type Page,
} from "playwright-core";
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from "vitest";
import { findChromium } from "../../../src/local/chromium";
import { startServer } from "../../support/local";
import { PATIENCE_MS } from "../../support/patience";

const executablePath = findChromium();

export const PHONE = { viewport: { width: 390, height: 844 }, isMobile: true, hasTouch: true };

/** Set before a suite's first test. */
export let server: Awaited<ReturnType<typeof startServer>>;
let browser: Browser;

/** A suite with a server and a browser. Without Chromium it is skipped, except in CI. */
export function inBrowser(name: string, suite: () => void) {
  if (!executablePath) {
    if (process.env.CI === "true") return test(name, () => expect.fail("Chromium is not on the PATH."));
    process.stderr.write(`Skipped the browser tests of "${name}": Chromium is not on the PATH.\n`);
    return describe.skip(name, suite);
  }
  describe(name, () => {
    beforeAll(async () => {
      const args = ["--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"];
      [server, browser] = await Promise.all([startServer(), chromium.launch({ executablePath, args })]);
    });
    afterAll(() => browser?.close());
    suite();
  });
}

interface Opening extends BrowserContextOptions {
  anonymous?: boolean;
  /** HTTP statuses that the test provokes, and that the browser therefore logs. */
  refusals?: RegExp;
  /** Answers the browser's own dialogs, where the test expects some. */
  onDialog?(dialog: Dialog): void;
}

/** A fresh browser profile. A console error, a dialog or a request to another origin fails the test. */
export async function openPage(path: string, { anonymous, refusals, onDialog, ...options }: Opening = {}) {
  const context = await browser.newContext({ baseURL: server.url, reducedMotion: "reduce", ...options });
  context.setDefaultTimeout(PATIENCE_MS);
  const page = await context.newPage();
  const faults: string[] = [];
  page.on("pageerror", (error) => faults.push(error.stack ?? error.message));
  page.on("dialog", onDialog ?? ((dialog) => faults.push(`A dialog: ${dialog.message()}`)));
  page.on("request", (request) => new URL(request.url()).origin !== server.url && faults.push(request.url()));
  page.on("console", (message) => {
    const isExpected = message.text().startsWith("Failed to load resource") && refusals?.test(message.text());
    if (message.type() === "error" && !isExpected) faults.push(message.text());
  });
  onTestFinished(async () => {
    await context.close();
    expect(faults).toEqual([]);
  });
  await page.goto(anonymous ? path : `${path}#token=${server.token}`);
  await page.getByRole("heading").first().waitFor();
  return page;
}

export const ask = async (path: string, body?: object) => (await server.api(`/api${path}`, body)).json();

export async function finished(id: string) {
  while (/queued|running/.test((await ask(`/crawls/${id}?wait=20000`)).state));
  return id;
}

export const crawled = async (options: object) => finished((await ask("/crawls", { delayMs: 0, ...options })).id);

export const eventually = <T>(read: () => T) => expect.poll(read);

export const button = (within: Page | Locator, name: string | RegExp) => within.getByRole("button", { name }).first();
export const link = (within: Page | Locator, name: string | RegExp) => within.getByRole("link", { name }).first();
export const tab = (page: Page, name: string) => link(page.locator(".tabs"), name).click();
export const see = (within: Page | Locator, text: string | RegExp) =>
  within.getByText(text).filter({ visible: true }).first().waitFor();
export const stat = (page: Page, name: string) => page.locator(`.stats dt:text-is("${name}") + dd`).textContent();

export async function downloaded(page: Page, control: Locator) {
  const [download] = await Promise.all([page.waitForEvent("download"), control.click()]);
  return { name: download.suggestedFilename(), text: readFileSync(await download.path(), "utf8") };
}

/** Once the view has loaded: axe finds no violation, and the page does not scroll sideways. */
export async function expectUsable(page: Page) {
  await eventually(() => page.locator("[aria-busy=true]").count()).toBe(0);
  if (!(await page.evaluate("'axe' in window"))) await page.evaluate(axe.source);
  const { violations } = await page.evaluate("axe.run({ preload: false, resultTypes: ['violations'] })");
  const found = violations.flatMap(({ id, nodes }) =>
    nodes.map((node) => `${id}: ${node.html} ${node.failureSummary}`),
  );
  expect.soft(found, page.url()).toEqual([]);
  expect
    .soft(await page.evaluate("document.documentElement.scrollWidth"), page.url())
    .toBeLessThanOrEqual(page.viewportSize()!.width);
}
