import { SELF } from "cloudflare:test";
import fc from "fast-check";
import { expect, test } from "vitest";
import { api, crawl, exported, OWNER_TOKEN } from "../../support/api";
import { download, pdf, text } from "../../support/documents";
import { connectMcp } from "../../support/mcp";
import { newProject } from "../../support/projects";
import { article, html, links, redirect, serve } from "../../support/sites";

const parsed = (text) =>
  text
    .split("\n")
    .filter(Boolean)
    .map((line) => JSON.parse(line));
const linesOf = async (id, format, query = "") => parsed(await exported(id, format, query));
const prose = (topic) =>
  `<p>${`This part explains ${topic} at some length, so that a reader learns how it works. `.repeat(5)}</p>`;
const page = (name, sections, more = "") =>
  html(
    `<main><h1>${name}</h1>${prose(name)}${sections.map(([id, topic]) => `<h2 id="${id}">${id}</h2>${prose(topic)}`).join("")}${more}</main>`,
    `<title>${name}</title>`,
  );

test("chunks, search hits and read_page cite the same section, and a stream gives the same chunks", async () => {
  const site = serve({
    "/": page(
      "Guide",
      [
        ["install", "unpacking"],
        ["größe", "teapots"],
      ],
      '<p>See <a href="/x">more</a>.</p>',
    ),
  });
  const { id } = await crawl(site);
  const cited = `${site.url}#gr%C3%B6%C3%9Fe`;
  const chunks = await linesOf(id, "chunks");
  expect(chunks.map(({ url }) => url)).toEqual([site.url, `${site.url}#install`, cited]);
  expect((await api(`/api/crawls/${id}/stream?format=chunks`)).items).toEqual(chunks);
  const small = await linesOf(id, "chunks", "&tokens=40&linkTargets=false");
  expect(Math.max(...small.map(({ tokens }) => tokens))).toBeLessThanOrEqual(40);
  expect(small.at(-1).markdown).toMatch(/See more\.$/);

  const { hits } = await api(`/api/crawls/${id}/search?q=teapots&wait=20000`);
  expect(hits).toMatchObject([{ url: site.url, anchor: "gr%C3%B6%C3%9Fe" }]);
  const { call: callTool } = await connectMcp("https://sitewalk.test/mcp", OWNER_TOKEN, {
    fetch: SELF.fetch.bind(SELF),
  });
  expect((await callTool("read_page", { crawl: id, url: cited })).site.markdown).toBe(chunks[2].markdown);
  expect(await callTool("read_page", { crawl: id, url: "/#nowhere" })).toMatchObject({
    note: expect.stringContaining("whole page"),
  });
});

test("a search hit far down a long page cites its own section, or past the room for anchors none", async () => {
  const sections = Array.from({ length: 5000 }, (_, at) => `<h2 id="s${at}">Part ${at}</h2><p>It says word${at}x.</p>`);
  const { id } = await crawl(serve({ "/": html(`<main><h1>Long</h1>${sections.join("")}</main>`) }));
  const anchorOf = async (word) => (await api(`/api/crawls/${id}/search?q=${word}&wait=20000`)).hits[0].anchor;
  expect([await anchorOf("word2500x"), await anchorOf("word4999x")]).toEqual(["s2500", null]);
});

test("llms-full spends its budget on content before indexes, and says what did not fit", async () => {
  const topics = ["a", "b", "c", "d"];
  const everywhere = `<footer>${links("/index", "/modules", "/license.html")}</footer>`;
  const index = html(
    `<main><h1>Index</h1><ul>${topics.flatMap((topic) => Array(9).fill(`<li>${links(`/${topic}`)}`)).join("")}</ul></main>`,
    "<title>Index</title>",
  );
  const routes = Object.fromEntries(topics.map((topic) => [`/${topic}`, page(`Topic ${topic}`, []) + everywhere]));
  const rows = topics.map((topic) => `<tr><td>${links(`/${topic}`)}<td>${prose(topic).slice(3, 120)}`).join("");
  routes["/modules"] = html(`<main><table>${rows}</table></main>`, "<title>Modules</title>");
  routes["/license.html"] = page("Licence", []);
  const { id } = await crawl(serve({ "/": page("Home", []) + everywhere, "/index": index, ...routes }));
  const titles = (text) => [...text.matchAll(/^---\n\n# (.*)/gm)].map(([, title]) => title);
  expect(titles(await exported(id, "llms-full"))).toEqual([
    "Home",
    ...topics.map((topic) => `Topic ${topic}`),
    "Index",
    "Modules",
    "Licence",
  ]);
  const short = await exported(id, "llms-full", "&tokens=450");
  expect(titles(short)).toEqual(["Home", "Topic a", "Topic b"]);
  expect(short).toMatch(/5 more pages did not fit into this file.\n$/);
  expect(await exported(id, "llms-full", "&linkTargets=false")).toContain("- link to /a\n");
});

test("llms-full opens with the start page and its sections, before a page that every footer links to", async () => {
  const footer = `<footer>${links("/bugs")}</footer>`;
  const list = (paths) => `<ul>${paths.map((path) => `<li>${links(path)}`).join("")}</ul>`;
  const index = (name, body) => html(`<main><h1>${name}</h1>${body}</main>${footer}`, `<title>${name}</title>`);
  const chapters = Array.from({ length: 30 }, (_, at) => `/guide/one#part-${at}`);
  const { id } = await crawl(
    serve({
      "/": index("Home", list(["/guide", "/a-z", "/reference#top", "/license"])),
      "/guide": redirect("/guide/"),
      "/guide/": index("Guide", prose("the guide") + list(chapters)),
      "/guide/one": page("Chapter", []) + footer,
      "/a-z": index("A to Z", chapters.map((path, at) => `<h2>Letter ${at}</h2>${list([path])}`).join("")),
      "/reference": page("Reference", []) + footer,
      "/license": page("Licence", []) + footer,
      "/bugs": page("Bugs", []),
    }),
  );
  const titles = async (query) => (await exported(id, "llms-full", query)).match(/(?<=^---\n\n# ).*/gm);
  expect(await titles()).toEqual(["Home", "Guide", "Reference", "Bugs", "Chapter", "A to Z", "Licence"]);
  expect((await titles("&tokens=2000")).slice(0, 4)).toEqual(["Home", "Reference", "Bugs", "Chapter"]);
});

test("a document that answers with other bytes has failed, and one that the later crawl does not read is removed", async () => {
  const site = serve({
    "/": article("home", links("/a.pdf", "/b.pdf", "/picture")),
    "/a.pdf": download(pdf([text("About apples.", 200)])),
    "/b.pdf": download(pdf([text("About bees.", 200)])),
    "/picture": article("picture"),
  });
  const removed = async (before, after) =>
    (await linesOf(after.id, "jsonl", `&since=${before.id}`)).map(
      ({ change, url }) => `${change} ${new URL(url).pathname}`,
    );
  const first = await crawl(site, { documents: true });
  expect(await removed(first, await crawl(site))).toEqual(["removed /a.pdf", "removed /b.pdf"]);
  Object.assign(site.routes, {
    "/a.pdf": { body: "The file server is away.", headers: { "content-type": "application/pdf" } },
    "/b.pdf": { body: '{"error":"busy"}', headers: { "content-type": "application/json" } },
    "/picture": { body: "PNG", headers: { "content-type": "image/png" } },
  });
  const second = await crawl(site, { documents: true });
  expect(await removed(first, second)).toEqual(["removed /picture"]);
  site.routes["/a.pdf"] = { status: 404 };
  expect(await removed(second, await crawl(site, { documents: true }))).toEqual(["removed /a.pdf"]);
});

test("a page that failed is not removed, nor one that only it links to, until it is really gone", async () => {
  const site = serve({
    "/": article("home", links("/a", "/b")),
    "/a": article("a", links("/under")),
    "/b": article("b"),
    "/under": article("under"),
  });
  const changes = async (before, after) =>
    (await linesOf(after.id, "jsonl", `&since=${before.id}`)).map(
      ({ change, url }) => `${change} ${new URL(url).pathname}`,
    );
  const first = await crawl(site);
  Object.assign(site.routes, { "/a": { status: 500 }, "/b": { status: 410 } });
  const second = await crawl(site);
  expect(await changes(first, second)).toEqual(["removed /b"]);
  expect(await changes(first, await crawl(site, { maxPages: 1 }))).toEqual([]);
  site.routes["/a"] = { status: 404 };
  const third = await crawl(site);
  expect(await changes(second, third)).toEqual(["removed /a"]);
  expect(await changes(first, third)).toEqual(["removed /a", "removed /b", "removed /under"]);
  expect(await api(`/api/crawls/${third.id}/export?format=csv&since=${first.id}`)).toMatchObject({ code: "invalid" });
  expect(await api(`/api/crawls/${third.id}/export?format=jsonl&since=unknown`)).toMatchObject({ code: "not-found" });
});

const PATHS = ["/a", "/b", "/c", "/d", "/e"];
const section = fc.tuple(fc.constantFrom("one", "two", "three"), fc.constantFrom("rivers", "stones"));
const answer = fc.oneof(
  {
    weight: 6,
    arbitrary: fc.record({
      sections: fc.array(section, { maxLength: 4 }),
      to: fc.subarray(PATHS, { maxLength: 2 }),
      isNoindex: fc.constantFrom(false, false, false, true),
    }),
  },
  fc.constantFrom("gone", "moved"),
);
const version = fc.array(answer, { minLength: PATHS.length, maxLength: PATHS.length });

function routeOf(path, answer) {
  if (answer === "gone") return { status: 404 };
  if (answer === "moved") return redirect("/");
  const body = `${page(`Page ${path}`, answer.sections)}<nav>${links(...answer.to)}</nav>`;
  return { body, headers: answer.isNoindex ? { "x-robots-tag": "noindex" } : {} };
}

function applied(lines, feed, isSame) {
  const result = [...lines];
  for (const { change, previousHash, ...line } of feed) {
    if (change !== "added") {
      const at = result.findIndex((old) => isSame(old, { ...line, hash: previousHash ?? line.hash }));
      expect(at).toBeGreaterThanOrEqual(0);
      result.splice(at, 1);
    }
    if (change !== "removed") result.push(line);
  }
  return result;
}

test("applying the feed to the old export gives the new one", async () => {
  const kinds = new Set();
  const formats = {
    jsonl: [(a, b) => a.url === b.url, ({ url, title, content, anchors }) => [url, title, content, anchors]],
    chunks: [(a, b) => a.url === b.url && a.hash === b.hash && `${a.headings}` === `${b.headings}`, (chunk) => chunk],
  };
  const property = fc.asyncProperty(version, version, fc.subarray(PATHS), async (older, newer, kept) => {
    const site = serve({ "/": article("home", links("/a", "/b", "/c")) });
    const ids = [];
    for (const answers of [older, newer]) {
      for (const [at, path] of PATHS.entries())
        site.routes[path] = routeOf(path, (kept.includes(path) ? older : answers)[at]);
      ids.push((await crawl(site)).id);
    }
    for (const [format, [isSame, essence]] of Object.entries(formats)) {
      const feed = await linesOf(ids[1], format, `&since=${ids[0]}`);
      const sorted = (lines) => lines.map((line) => JSON.stringify(essence(line))).sort();
      expect(sorted(applied(await linesOf(ids[0], format), feed, isSame))).toEqual(
        sorted(await linesOf(ids[1], format)),
      );
      for (const { change } of feed) kinds.add(`${format} ${change}`);
      expect(await linesOf(ids[1], format, `&since=${ids[1]}`)).toEqual([]);
    }
  });
  await fc.assert(property, { seed: 20, numRuns: 20 });
  expect(kinds.size).toBe(6);
});

test("a project's runs, which share their unchanged text, give the same feed as separate crawls", async () => {
  let changes = 0;
  const property = fc.asyncProperty(version, version, fc.subarray(PATHS), async (older, newer, kept) => {
    const site = serve({ "/": article("home", links(...PATHS)) });
    const project = await newProject(site);
    const [crawls, runs] = [[], []];
    for (const answers of [older, newer]) {
      for (const [at, path] of PATHS.entries()) {
        const answer = answers[at];
        // A page that keeps its text may still gain or lose a noindex header.
        const keepsText = kept.includes(path) && older[at].sections;
        site.routes[path] = routeOf(path, keepsText ? { ...older[at], isNoindex: answer.isNoindex } : answer);
      }
      crawls.push((await crawl(site)).id);
      runs.push((await project.call("/crawls", { body: {} })).id);
      await project.judged(runs.at(-1));
    }
    const feedOf = async ([before, after]) =>
      (await linesOf(after, "jsonl", `&all=true&since=${before}`)).map((line) => [line.change, line.url, line.content]);
    const feed = await feedOf(crawls);
    expect(await feedOf(runs)).toEqual(feed);
    changes += feed.length;
  });
  await fc.assert(property, { seed: 21, numRuns: 8 });
  expect(changes).toBeGreaterThan(0);
});

test("a crawl that kept no text gives no feed and no streamed chunks, instead of empty ones", async () => {
  const site = serve({ "/": page("Guide", []) });
  const { id: whole } = await crawl(site);
  const { id: discovery } = await crawl(site, { words: "discovery" });
  const { id: heads } = await crawl(site, { mode: "list", urls: [site.url], headOnly: true });
  for (const path of [
    `${discovery}/export?format=chunks&since=${whole}`,
    `${whole}/export?format=jsonl&since=${discovery}`,
    `${heads}/export?format=jsonl&since=${whole}`,
    `${discovery}/stream?format=chunks`,
  ])
    expect(await api(`/api/crawls/${path}`)).toMatchObject({
      code: "conflict",
      error: expect.stringContaining("text"),
    });
});
