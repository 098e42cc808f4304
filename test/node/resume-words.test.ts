import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { crawlId, scratch, sitewalk, start, until } from "../support/local";
import { html, serveSite } from "../support/server";

/** Runs a command on a site of one page, and interrupts it while that page is being fetched. */
async function interrupted(command, ...flags) {
  let [isAsked, isHeld] = [false, true];
  const site = await serveSite(async (request) => {
    if (new URL(request.url).pathname !== "/") return new Response(null, { status: 404 });
    isAsked = true;
    await until(() => !isHeld);
    return html("<p>Fresh tea");
  });
  onTestFinished(() => site.close());
  const place = { cwd: scratch() };
  const running = start([command, site.origin, "--delay", "0", ...flags], place);
  await Promise.all([until(() => isAsked), running.crawlStarted()]);
  const { stderr } = await running.stop("SIGINT");
  isHeld = false;
  const firstColumn = (file) => /\w+/.exec(readFileSync(join(place.cwd, file), "utf8"))[0];
  return { stderr, firstColumn, cli: (...args) => sitewalk(args, place) };
}

test("a word count that is resumed by hand writes its counts to a .csv file", async () => {
  const { stderr, cli, firstColumn } = await interrupted("words", "-o", "quote.csv");
  const id = crawlId(stderr);
  const resumed = await cli("resume", id, "-o", "quote.csv", "-o", "words.csv", "-o", "pages.csv");
  expect(["quote.csv", "words.csv", "pages.csv"].map(firstColumn)).toEqual(["scope", "scope", "url"]);
  expect(resumed).toMatchObject({ code: 0, stderr: expect.stringContaining(`sitewalk words --crawl ${id}`) });
});

test("the printed command still writes the pages of a crawl that also counts words", async () => {
  const { stderr, cli, firstColumn } = await interrupted("crawl", "--words", "scan", "-o", "shop.csv");
  await cli(.../To carry on: sitewalk (.*)/.exec(stderr)[1].split(" "));
  expect(firstColumn("shop.csv")).toBe("url");
});
