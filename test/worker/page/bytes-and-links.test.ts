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
