import { describe, expect, it } from "vitest";
import { parseDirectives, resolveFacts } from "../../../src/page/facts";
import { readPage } from "../../../src/page/read";
import { prose, read, S } from "../../support/page";

const documentOf = async (html: string, path?: string) => (await read(html, path)).document;
const facts = async (html: string, headers = {}) => resolveFacts(`${S}/d/page`, await documentOf(html), headers);

describe("a page's facts", () => {
  it("reads the head and counts the body", async () => {
    const { document, data } = await read(`<html lang=de><title> Tea &amp;\n cake </title>
      <meta name=Description content="Good tea"><meta property=og:title content=Tea><link rel=canonical href=../tea>
      <link rel=alternate hreflang=fr href=/fr/><script type="application/ld+json">{"@graph":[{"dateModified":"2024-05-06",
      "author":{"@id":"#a"}},{"@id":"#a","name":"Ann"}]}</script><header>Site name here</header><nav>Home shop</nav>
      <h1>Green<br>tea</h1><h2>a</h2><h2>b</h2><p>It is well-<b>known</b> to us<img src=a.png></p><footer>Legal words</footer>`);
    expect(document).toMatchObject({
      title: "Tea & cake",
      description: "Good tea",
      lang: "de",
      h1: "Green tea",
      counts: { h1: 1, h2: 2, h3: 0, images: 1 },
      wordCount: 3,
      canonical: `${S}/tea`,
      alternates: [{ lang: "fr", url: `${S}/fr/` }],
      modified: "2024-05-06T00:00:00.000Z",
      cut: [],
    });
    expect(data.metadata).toMatchObject({ author: "Ann", openGraph: { title: "Tea" } });
  });

  it("does not take an SVG's title for the page's", async () => {
    expect((await documentOf("<title>Prices</title><body><svg><title>Cart</title></svg>")).title).toBe("Prices");
    expect((await documentOf("<body><svg><title>Cart</title></svg>")).title).toBeNull();
  });

  it("ignores a canonical after the head has ended, or one that describes a version", async () => {
    expect((await documentOf("<head><div></div><link rel=canonical href=/a></head>")).canonical).toBeNull();
    expect((await documentOf("<link rel=canonical hreflang=de href=/a>")).canonical).toBeNull();
    expect((await documentOf("<noscript><img src=x></noscript><link rel=canonical href=/a>")).canonical).toBe(`${S}/a`);
  });

  it("follows a meta refresh, but not one in noscript or one that reloads", async () => {
    const { refresh } = await documentOf(`<meta content="0; URL='next'" http-equiv="Refresh">`);
    expect(refresh).toEqual({ url: `${S}/d/next`, seconds: 0 });
    expect(
      (await documentOf(`<noscript><meta http-equiv=refresh content="0;url=/nojs"></noscript>`)).refresh,
    ).toBeNull();
    expect((await documentOf(`<meta http-equiv=refresh content="30">`)).refresh).toBeNull();
  });

  it("segments Chinese, and counts Korean and Russian by spaces", async () => {
    const { wordCount } = await documentOf(`<p>${"今天的天气很好我们去公园散步。".repeat(60)}</p>`);
    expect(wordCount).toBeGreaterThan(300);
    expect(wordCount).toBeLessThan(840);
    expect((await documentOf("<p>안녕하세요 반갑습니다 и привет</p>")).wordCount).toBe(3);
  });

  it.each([
    ["text/html", '<meta charset="Shift_JIS">', [0x93, 0xfa, 0x96, 0x7b], "日本"],
    ["text/html; charset=gb2312", '<meta charset="utf-8">', [0xd6, 0xd0, 0xce, 0xc4], "中文"],
    ["text/html; charset=latin1", "\ufeff", [0xc3, 0xa9], "é"],
    ["text/html; charset=nonsense", "", [0xc3, 0xa9], "é"],
    ["text/html", `<!--${" ".repeat(2000)}--><meta charset=iso-8859-2>`, [0xb1], "ą"],
  ])("decodes %s", async (contentType, start, bytes, title) => {
    const body = Uint8Array.from([...new TextEncoder().encode(`${start}<title>`), ...bytes]);
    expect((await readPage({ url: `${S}/`, contentType, body })).document.title).toBe(title);
  });

  it("reads microdata", async () => {
    const { data } = await read(`<div itemscope itemtype=https://schema.org/Product><b itemprop=name>Tea</b>
      <p itemprop=offers itemscope><meta itemprop=price content=4></p><a itemprop=url href=/tea>x</a></div>`);
    const offers = [{ type: [], properties: { price: ["4"] } }];
    expect(data.schema.microdata).toEqual([
      { type: ["https://schema.org/Product"], properties: { name: ["Tea"], offers, url: [`${S}/tea`] } },
    ]);
  });
});

describe("an empty JavaScript shell", () => {
  it.each([
    [true, '<div id="root"></div><noscript>You need to enable JavaScript.</noscript><script src=a.js></script>'],
    [true, "<app-root>Loading the application, please wait…</app-root><script src=a.js></script>"],
    [true, '<div id="whatever"></div><script type=module src=a.js></script>'],
    [false, '<div id="root"><h1>Contact</h1><p>Call us.</p></div><script src=a.js></script>'],
    [false, `<div id="app"></div><p>${prose(1)} ${prose(2)} ${prose(3)}</p><script src=a.js></script>`],
    [false, "<p>Short.</p><script src=a.js></script>"],
    [false, '<div id="root"></div>'],
  ])("is %s for %s", async (shell, html) => expect((await documentOf(html)).shell).toBe(shell));
});

describe("the text hash", () => {
  const hash = async (html: string) => (await documentOf(html)).textHash;
  const body = "<p>We sell green tea. It comes from the hills above the town.</p>";

  it("ignores spacing, markup, the title and the site's frame", async () => {
    expect(await hash(body)).toMatch(/^[\da-f]{24}$/);
    const other =
      "<title>x</title><nav>A › B</nav><div>\n We sell  <b>green</b> tea.\nIt comes from the hills above the town. </div>";
    expect(await hash(other)).toBe(await hash(body));
  });

  it("differs with anything that a person would notice", async () => {
    const extras = [
      "",
      "<p>4</p>",
      "<p>4 2</p>",
      "<p>42</p>",
      "<header><h1>A</h1></header>",
      "<header><h1>B</h1></header>",
    ];
    extras.push("<img src=a.png>", "<img src=b.png>", "<iframe src=/v1></iframe>", "<aside>Note</aside>");
    expect(new Set(await Promise.all(extras.map((extra) => hash(body + extra)))).size).toBe(extras.length);
  });

  it("is null for a near-empty page", async () => expect(await hash("<h1>Coming soon</h1>")).toBeNull());
});

describe("directives and headers", () => {
  it.each([
    ['<META NAME="ROBOTS" CONTENT="NOINDEX,follow">', undefined, true, false],
    ["<p>x</p><meta name=googlebot content='noindex nofollow'>", undefined, true, true],
    ["", "none", true, true],
    ["<meta name=robots content='index, max-image-preview:none'>", undefined, false, false],
    ["", "max-image-preview: none", false, false],
    ["", "bingbot: noindex, nofollow", false, false],
    ["", "bingbot: nofollow, googlebot: noindex", true, false],
    ["", "unavailable_after: Friday, 25-Jun-10 15:00:00 PST, noindex", true, false],
  ])("%s with %s", async (html, header, noindex, nofollow) => {
    expect(await facts(html, header ? { "x-robots-tag": header } : {})).toMatchObject({ noindex, nofollow });
  });

  it("keeps a date's comma", () => {
    expect(parseDirectives("unavailable_after: Fri, 25 Jun 2010 15:00:00 GMT")).toEqual([
      { agent: null, name: "unavailable_after", value: "Fri, 25 Jun 2010 15:00:00 GMT" },
    ]);
  });

  it("takes the canonical, hreflang, refresh and date from headers", async () => {
    const headers = {
      link: '</s.css>; rel=preload, </a,b>; title="x, <y>"; rel="canonical", </de>; rel=alternate; hreflang=de',
      refresh: "5; url=/next",
      "last-modified": "Wed, 21 Oct 2015 07:28:00 GMT",
    };
    expect(await facts('<meta property="article:modified_time" content="2020-01-01">', headers)).toMatchObject({
      canonical: `${S}/a,b`,
      alternates: [{ lang: "de", url: `${S}/de` }],
      refresh: { url: `${S}/next`, seconds: 5 },
      lastModified: "2015-10-21T07:28:00.000Z",
    });
  });
});

it("hashes a page with pictures alike on two hosts, and differently with another picture", async () => {
  const hash = async (src: string) =>
    (await documentOf(`<p>${"The pier at dusk. ".repeat(5)}</p><img src=${src} alt=Pier>`)).textHash;
  expect(await hash("https://staging.test/a.jpg")).toBe(await hash("https://shop.test/a.jpg"));
  expect(await hash("/a.jpg")).not.toBe(await hash("/b.jpg"));
});

it("a read for a crawl that is not audited lacks only the signals and the type", async () => {
  const html =
    '<title>Boots</title><main><h1>Boots</h1><p id=a>Made of <a href="/hide">hide</a>.<img src=a.png></main>';
  const [whole, lean] = [await read(html), await read(html, undefined, { audited: false })];
  expect(whole.signals.marks).toHaveProperty("noAlt");
  expect(lean).toEqual({ ...whole, document: { ...whole.document, pageType: undefined }, signals: {} });
});
