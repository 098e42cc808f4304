import { expect, test } from "vitest";
import { writeXliff1, writeXliff2 } from "../../../src/export/xliff";
import { readEntries } from "../../../src/page/entries/read";

const { entries } = readEntries("<p>Go <b>far</b> &lt;now>. <i>Rest. Eat</i><img> well.", { wordAttributes: [] });
const source = {
  totals: { language: "en", languages: [], completeness: { state: "whole", gaps: [] } },
  async *entries() {
    yield [];
    yield [{ url: "https://a.test/?a=1&b=2", language: "und", entries }];
  },
};

async function written(writer, from = source) {
  let xml = "";
  for await (const chunk of writer(from, "all")) xml += chunk;
  return xml;
}

test("1.2 numbers the tags, and opens up a pair that spans segments", async () => {
  const xml = await written(writeXliff1);
  expect(xml).toContain('<file original="https://a.test/?a=1&amp;b=2" source-language="en" datatype="html">');
  expect(xml).toContain(
    '<seg-source><mrk mtype="seg" mid="1">Go <g id="1">far</g> &lt;now&gt;.</mrk> <mrk mtype="seg" mid="2"><bx id="2" rid="2"/>Rest.</mrk> <mrk mtype="seg" mid="3">Eat<ex id="2e" rid="2"/><x id="3"/> well.</mrk></seg-source>',
  );
  const [, whole, divided] = /<source>(.*)<\/source><seg-source>(.*)<\/seg-source>/.exec(xml);
  expect(divided.replace(/<\/?mrk[^>]*>/g, "")).toBe(whole);
});

test("2.0 does the same, with the spaces between segments apart", async () => {
  const xml = await written(writeXliff2);
  expect([...xml.matchAll(/<source[^>]*>(.*?)<\/source>/g)].map(([, text]) => text)).toEqual([
    'Go <pc id="1">far</pc> &lt;now&gt;.',
    " ",
    '<sc id="2"/>Rest.',
    " ",
    'Eat<ec startRef="2"/><ph id="3"/> well.',
  ]);
  expect(xml).toMatch(/^<\?xml.*\n<xliff .* srcLang="en">\n.*<\/xliff>\n$/s);
});

test("a translator sees the text that is not to be translated", async () => {
  const html = "<p><i></i>See <img> it.<br>Buy <span translate=no>Tom & <b>Jo</b></span> today";
  const { entries } = readEntries(html, { wordAttributes: [] });
  const shop = { ...source, entries: () => [[{ url: "https://a.test/", language: "en", entries }]] };
  expect(await written(writeXliff1, shop)).toContain(
    '<source><x id="1"/>See <x id="2"/> it.<x id="3"/>Buy <x id="4" equiv-text="Tom &amp; Jo"/> today</source>',
  );
  expect(await written(writeXliff2, shop)).toContain('Buy <ph id="4" disp="Tom &amp; Jo" equiv="Tom &amp; Jo"/> today');
});
