import { expect, onTestFinished, test, vi } from "vitest";
import { CrawlWords } from "../../../src/crawl/words/counter";
import { Pass } from "../../../src/page/pass";
import { crawl, failure } from "../../support/api";
import { article, links, serve } from "../../support/sites";

/** Makes a reader's method throw on the pages that hold the word "poison". */
function poison(prototype, method, htmlOf) {
  const original = prototype[method];
  const spies = [
    vi.spyOn(console, "error").mockImplementation(() => {}),
    vi.spyOn(prototype, method).mockImplementation(function (...args) {
      if (htmlOf(this, args).includes("poison")) throw new TypeError("injected");
      return original.apply(this, args);
    }),
  ];
  onTestFinished(() => {
    for (const spy of spies) spy.mockRestore();
  });
}

test.each([
  ["page", Pass.prototype, "run", (pass) => pass.html, {}],
  ["word", CrawlWords.prototype, "read", (_, [html]) => html, { words: "discovery" }],
])(
  "an exception in the %s reader fails one URL, and the crawl goes on",
  async (_, prototype, method, htmlOf, options) => {
    poison(prototype, method, htmlOf);
    const site = serve({ "/": article("home", links("/a", "/b")), "/a": article("poison"), "/b": article("b") });
    const result = await crawl(site, options);
    expect(result.paths.toSorted()).toEqual(["/", "/b"]);
    expect(result.other("/a")).toMatchObject({ reason: "failed", cause: "unreadable" });
    expect(result.other("/a").note).toBe("Sitewalk failed while reading it (TypeError: injected).");
    expect(site.hits("/a")).toEqual(["GET"]);
  },
);

test("a start page that cannot be read fails the crawl with that cause", async () => {
  poison(Pass.prototype, "run", (pass) => pass.html);
  expect((await failure(serve({ "/": article("poison") }))).message).toContain("Sitewalk failed while reading it");
});
