import { expect, onTestFinished, test } from "vitest";
import { FETCHERS } from "../../../src/engine/fetchers";
import { READERS } from "../../../src/engine/readers";
import { plainPage } from "../../../src/engine/readers/plain-page";
import { crawl } from "../../support/api";
import { article, links, serve } from "../../support/sites";

function register(list, kind) {
  list.unshift(kind);
  onTestFinished(() => void list.shift());
}

test("a new reader makes pages of another media type, and their links are followed", async () => {
  register(READERS, {
    accepts: (mediaType) => mediaType === "text/plain",
    async read({ url, body }) {
      const [title, path] = new TextDecoder().decode(body).split("\n");
      const link = { url: new URL(path, url).href, anchor: "", rel: "" };
      return { page: plainPage({ method: "text", title, blocks: [title], links: [link] }) };
    },
  });
  const site = serve({
    "/": article("home", links("/notes.txt")),
    "/notes.txt": { headers: { "content-type": "text/plain" }, body: "Field notes\n/more" },
    "/more": article("more"),
  });
  const { page, paths } = await crawl(site, { documents: true });
  expect(page("/notes.txt")).toMatchObject({ title: "Field notes", content: "Field notes", extractionMethod: "text" });
  expect(paths).toEqual(["/", "/notes.txt", "/more"]);
});

test("a new fetcher's own requests obey robots.txt and carry the credentials", async () => {
  register(FETCHERS, {
    accepts: () => true,
    async fetch(request, send) {
      for (const path of ["/open.js", "/closed.js"])
        await send({ ...request, url: new URL(path, request.url).href }).then((it) => it.close(), String);
      return send(request);
    },
  });
  const site = serve({ "/": article("home"), "/robots.txt": "User-agent: *\nDisallow: /closed" });
  expect((await crawl(site, { headers: { "x-key": "1" } })).paths).toEqual(["/"]);
  expect(site.hits("/closed.js")).toEqual([]);
  expect(site.requests.find(({ path }) => path === "/open.js").headers.get("x-key")).toBe("1");
});
