import { expect, test } from "vitest";
import { crawl } from "../../support/api";
import { article, links, serve } from "../../support/sites";

const file = (type, body, headers = {}) => ({ body, headers: { "content-type": type, ...headers } });
const markdown = (body) => file("text/markdown; charset=utf-8", body);

const siteWithDocuments = () =>
  serve({
    "/": article("home", links("/guide.md", "/notes.txt", "/download?id=1")),
    "/guide.md": file("application/octet-stream", "# Guide\n\nSee [more](more) and [less](gone)."),
    "/notes.txt": file("text/plain", "Field notes\n\nThe \x1b[32m*first*\x1b[0m day."),
    "/download?id=1": file("text/plain", "# Terms", { "content-disposition": 'attachment; filename="terms.md"' }),
    "/more": article("more"),
  });

test("with `documents`, linked files are pages, and their links are followed and checked", async () => {
  const site = siteWithDocuments();
  const { page, other, paths } = await crawl(site, { documents: true });
  expect(paths).toEqual(["/", "/guide.md", "/notes.txt", "/download?id=1", "/more"]);
  expect(page("/").mediaType).toBe("text/html");
  expect(page("/guide.md")).toMatchObject({ title: "Guide", mediaType: "text/markdown", extractionMethod: "markdown" });
  expect(page("/notes.txt")).toMatchObject({ title: "Field notes", content: "Field notes\n\nThe \\*first\\* day." });
  expect(page("/download?id=1")).toMatchObject({ mediaType: "text/markdown", content: "# Terms" });
  expect(other("/gone").status).toBe(404);
  expect(site.hits("/guide.md")).toEqual(["GET"]);
});

test("without it, the summary says how many were left and how to get them", async () => {
  const { paths, summary } = await crawl(siteWithDocuments());
  expect(paths).toEqual(["/"]);
  expect(summary.notices).toEqual([expect.stringMatching(/^3 documents .* not read\. To read them, use `documents`/)]);
});

test("a document that the user names is read, unless `documents` is false", async () => {
  const { origin } = siteWithDocuments();
  const urls = [`${origin}/`, `${origin}/notes.txt`];
  expect((await crawl(`${origin}/guide.md`)).paths).toEqual(["/guide.md", "/more"]);
  expect((await crawl(urls[0], { urls, mode: "list" })).paths).toEqual(["/", "/notes.txt"]);
  expect((await crawl(urls[0], { urls, mode: "list", documents: false })).paths).toEqual(["/"]);
});

test("`skipDocuments` leaves a kind unread", async () => {
  const { paths } = await crawl(siteWithDocuments(), { documents: true, skipDocuments: ["markdown"] });
  expect(paths).toEqual(["/", "/notes.txt"]);
});

test("a crawl from an llms.txt reads what it lists, also in other directories and on the site's subdomains", async () => {
  serve({ "/v1/keys.md": markdown("# Keys") }, "https://api.listed.test");
  const list = ["start.md", "/blog/news.md", "https://api.listed.test/v1/keys.md", "https://chat.test/room"];
  const routes = {
    "/docs/llms.txt": file("text/plain", `# Tool\n\n${list.map((url) => `- [A page](${url}): notes`).join("\n")}`),
    "/docs/start.md": markdown("# Start\n\n[Shop](/shop/)"),
    "/blog/news.md": markdown("# News"),
  };
  const site = serve(routes, "https://listed.test");
  const { pages } = await crawl(`${site.origin}/docs/llms.txt`);
  expect(pages.map(({ title }) => title).sort()).toEqual(["Keys", "News", "Start", "Tool"]);
  expect(site.hits("/shop/")).toEqual([]);
});
