// Crawlee reading each page's links, title and text, with its storage in memory. It is told which element to wait
// for, which is the quickest way for it to be right.
import { Configuration, LogLevel, log, PlaywrightCrawler } from "@crawlee/playwright";
import { LAUNCH_OPTIONS } from "./browser.mjs";

const [start, concurrency] = process.argv.slice(2);
log.setLevel(LogLevel.OFF);
const pages = [];
const crawler = new PlaywrightCrawler(
  {
    minConcurrency: Number(concurrency),
    maxConcurrency: Number(concurrency),
    maxRequestRetries: 0,
    launchContext: { launchOptions: LAUNCH_OPTIONS },
    browserPoolOptions: { useFingerprints: false },
    async requestHandler({ page, enqueueLinks }) {
      pages.push({ text: await page.locator("main").innerText(), title: await page.title() });
      await enqueueLinks({ strategy: "same-origin" });
    },
  },
  new Configuration({ persistStorage: false }),
);

await crawler.run([start]);
console.log(JSON.stringify({ pages: pages.length }));
process.exit();
