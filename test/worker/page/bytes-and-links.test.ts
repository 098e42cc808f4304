import { createMultibyteEncoder } from "@exodus/bytes/multi-byte.js";
import { createSinglebyteEncoder } from "@exodus/bytes/single-byte.js";
import { expect, test } from "vitest";
import { readPage } from "../../../src/page/read";
import { crawl } from "../../support/api";
import { article, serve } from "../../support/sites";

function encode(text, encoding) {
  if (encoding === "utf-8") return new TextEncoder().encode(text);
  return (/^(windows|koi)/.test(encoding) ? createSinglebyteEncoder : createMultibyteEncoder)(encoding)(text);
}

const page = (text) => `<!doctype html><html><head><title>${text}</title></head><body><h1>${text}</h1></body></html>`;
const read = (html, encoding, contentType = "text/html") =>
  readPage({ url: "https://site.test/", contentType, body: encode(html, encoding) });

test.each([
  ["windows-1252", "Crêperie près de l’hôtel"],
  ["windows-1252", "Köln ist schön"],
  ["utf-8", "It’s fine"],
  ["windows-1251", "Добро пожаловать на наш сайт"],
  ["shift_jis", "日本語の文字コード検出テストです。"],
  ["euc-kr", "안녕하세요 우리 가게에 오신 것을 환영합니다"],
  ["gbk", "今天的天气很好我们去公园散步。"],
])("reads %s that nothing declares: %s", async (encoding, text) => {
  expect((await read(page(text), encoding)).document.title).toBe(text);
});

test("reads undeclared UTF-8 whose first accent comes late", async () => {
  const { document } = await read(`<style>${"p{color:red}".repeat(40_000)}</style><h1>Crêperie</h1>`, "utf-8");
  expect(document.h1).toBe("Crêperie");
});

test("an undeclared Latin-1 page is not called garbled", async () => {
  const body = encode(article("Crêperie").replace('<meta charset="utf-8">', ""), "windows-1252");
  const result = await crawl(serve({ "/": { headers: { "content-type": "text/html" }, body } }));
  expect(result.page("/").title).toBe("Crêperie");
  expect(result.page("/").rules).not.toContain("content-mojibake");
});

test.each([
  ["windows-1252", "/Köln?name=Köln#ö", "/K%C3%B6ln?name=K%F6ln"],
  ["windows-1252", " ?q=&#26085; x\n ", "/?q=%26%2326085%3B%20x"],
  ["shift_jis", "?q=日本", "/?q=%93%FA%96{"],
  ["utf-8", "?name=Köln", "/?name=K%C3%B6ln"],
])("a query on a %s page is encoded as the page is: %s", async (encoding, href, path) => {
  const { links } = await read(`<a href="${href}">Go</a>`, encoding, `text/html; charset=${encoding}`);
  expect(links.map(({ url }) => url)).toEqual([`https://site.test${path}`]);
});

test("a crawl asks for a query as a browser would", async () => {
  const body = encode(article("home", '<a href="/stadt?name=Köln">Köln</a>'), "windows-1252");
  const headers = { "content-type": "text/html; charset=windows-1252" };
  const result = await crawl(serve({ "/": { headers, body }, "/stadt?name=K%F6ln": article("Köln") }));
  expect(result.paths).toEqual(["/", "/stadt?name=K%F6ln"]);
});

test("links in a drawing are links, and an icon does not name the link around it", async () => {
  const { links, resources } = await read(
    `<svg><a href="/north"><title>North</title><path d="M0"/><text>Up<tspan>lands</tspan></text></a><text>Sea</text>
      <g><a xlink:href="/south" rel="nofollow"><rect/></a></g><use href="/icons.svg#pin"/></svg>
    <a href="/cart"><svg><title>Icon</title></svg>Cart</a><template><svg><a href="/unused"></a></svg></template>`,
    "utf-8",
  );
  expect(links.map(({ url, anchor, rel }) => [new URL(url).pathname, anchor, rel])).toEqual([
    ["/north", "North Uplands", ""],
    ["/south", "", "nofollow"],
    ["/cart", "Cart", ""],
  ]);
  expect(resources).toEqual([]);
});
