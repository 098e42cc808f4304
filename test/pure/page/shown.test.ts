import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { readPage } from "../../../src/page/read";
import { asShown } from "../../../src/page/shown";
import { markdown, read, S } from "../../support/page";

const boundary = (id: number, fallback: string) => `<!--$?--><template id="B:${id}"></template>${fallback}<!--/$-->`;
const segment = (id: number, html: string) =>
  `<div hidden id="S:${id}">${html}</div><script>$RC("B:${id}","S:${id}")</script>`;

describe("streamed React", () => {
  it.each([
    [
      "in place of its fallback",
      `<main><p>Before</p>${boundary(0, "<p>Loading…</p><p>Wait</p>")}<p>After</p></main>${segment(0, "<h2>Stock</h2><p>Three left")}`,
      "Before\n\n## Stock\n\nThree left\n\nAfter",
    ],
    [
      "without React's comments",
      `<main><p>Before</p><template id="B:0"></template><p><b>Loading</b>…</p><p>After</p></main>${segment(0, "<p>Three left</p>")}`,
      "Before\n\nThree left\n\nAfter",
    ],
    ["within a sentence", `<p>It costs ${boundary(0, "…")} today.</p>${segment(0, "€5")}`, "It costs €5 today."],
    [
      "inside other streamed markup",
      `${boundary(0, "<!--$-->Wait<!--/$--> more")}<p>End</p>${segment(0, `<p>a</p><template id="P:2"></template>${boundary(1, "Wait")}`)}
      <div hidden id="S:2"><p>b</p></div><script>$RS("S:2","P:2")</script>${segment(1, "<p>c</p>")}`,
      "a\n\nb\n\nc\n\nEnd",
    ],
    [
      "as table rows",
      `<table><tr><th>A<th>B</tr>${boundary(0, "<tr><td>…</td></tr>")}</table>
      <table hidden><tbody id="S:0"><tr><td>1</td><td>2</td></tr></tbody></table><script>$RC("B:0","S:0")</script>`,
      "| A | B |\n| --- | --- |\n| 1 | 2 |",
    ],
    [
      "as its fallback when it never came",
      `${boundary(0, "<p>Loading…</p>")}<script>$RC("B:0","S:0")</script>`,
      "Loading…",
    ],
  ])("is read %s", async (_, html, expected) => expect(await markdown(html)).toBe(expected));

  it("leaves the raw HTML as it was sent", async () => {
    const html = boundary(0, "Wait") + segment(0, "Done");
    expect((await read(html, "/", { storeHtml: "raw" })).data.rawHtml).toBe(html);
  });
});

describe("a shadow root", () => {
  const host = (shadow: string, light: string) =>
    `<x-card><template shadowrootmode="open">${shadow}</template>${light}</x-card>`;

  it.each([
    [
      "a named slot",
      host('<h2><slot name="n">Unnamed</slot></h2>', '<span slot="n">Kingfisher</span>'),
      "## Kingfisher",
    ],
    ["a slot's fallback", host("<h2><slot name=n>Unnamed</slot></h2><p><slot>None</slot>", " "), "## Unnamed\n\nNone"],
    [
      "slots in its own order",
      host("<h2><slot name=n></slot></h2><slot></slot><p>End</p>", "<p>a</p><b slot=n>Name</b><p>b</p>"),
      "## Name\n\na\n\nb\n\nEnd",
    ],
    [
      "a slot that is passed on to an inner root",
      host(host("<h2><slot name=in>x</slot></h2>", "<slot name=out slot=in>y</slot>"), "<span slot=out>Heron</span>"),
      "## Heron",
    ],
  ])("shows %s", async (_, html, expected) => expect(await markdown(html)).toBe(expected));
});

describe("XHTML", () => {
  const body = new TextEncoder().encode(`<?xml version="1.0"?><html xmlns="http://www.w3.org/1999/xhtml">
    <head><title/><script src="/menu.js"/></head><body><a id="top"/><p>One<br/>two <b/><![CDATA[a <b> & c]]></p>
    <textarea/><p><a href="/next">Next</a></p></body></html>`);

  it("closes an element at />, and reads CDATA as text", async () => {
    const page = await readPage({ url: `${S}/`, contentType: "application/xhtml+xml; charset=utf-8", body });
    expect(page.content.blocks).toEqual(["One  \ntwo a \\<b> & c", `[Next](${S}/next)`]);
    expect(page.links.map(({ url }) => url)).toEqual([`${S}/next`]);
    expect(page.document.shell).toBe(false);
  });

  it("is HTML when it is sent as HTML", async () => {
    expect((await readPage({ url: `${S}/`, contentType: "text/html", body })).links).toEqual([]);
  });
});

it("never shows a text twice, whatever the markup", () => {
  const pieces = `<x-a>|</x-a>|<template shadowrootmode=open>|</template>|<slot>|<slot name=a slot=a>|</slot>|<p slot=a>|</p>|<br slot=a>
    |<!--$?-->|<!--/$-->|<template id="B:0"></template>|<template id="P:1"></template>|<div id="S:0">|<div id="S:1">|</div>|WORD|WORD`;
  const calls = '<script>$RC("B:0","S:0");$RS("S:1","P:1")</script>';
  const property = fc.property(
    fc.array(fc.constantFrom(...pieces.split("|")), { maxLength: 40, size: "max" }),
    (some) => {
      const html = some.map((piece, at) => piece.replace("WORD", `w${at};`)).join("") + calls;
      const words = asShown(html, null).match(/w\d+;/g) ?? [];
      expect(words).toEqual([...new Set(words)]);
    },
  );
  fc.assert(property, { seed: 1, numRuns: 2000 });
});
