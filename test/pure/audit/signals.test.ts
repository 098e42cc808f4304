import fc from "fast-check";
import { expect, it } from "vitest";
import { readPage } from "../../../src/page/read";

const signalsOf = async (html) =>
  (await readPage({ url: "https://site.test/a", contentType: "text/html", body: new TextEncoder().encode(html) }))
    .signals;
const script = (code) => `<script>${code}</script>`;

it("reads any JSON-LD without throwing", async () => {
  const types = ["Product", "ProductGroup", "BreadcrumbList", "Review", "Article", "Event", "AggregateOffer"];
  const keys = [
    "@type",
    "@id",
    "@graph",
    "offers",
    "price",
    "review",
    "itemListElement",
    "item",
    "name",
    "mainEntity",
    "datePublished",
    "toString",
  ];
  const { node } = fc.letrec((tie) => ({
    node: fc.dictionary(fc.constantFrom(...keys), tie("value"), { maxKeys: 5 }),
    value: fc.oneof(
      { maxDepth: 4 },
      fc.constantFrom(...types, null, 0, ""),
      tie("node"),
      fc.array(tie("value"), { maxLength: 3 }),
    ),
  }));
  const reads = async (item) => {
    const { marks } = await signalsOf(`<script type="application/ld+json">${JSON.stringify(item)}</script>`);
    expect(marks.schemaParse).toBeUndefined();
  };
  await fc.assert(fc.asyncProperty(node, reads), { seed: 5, numRuns: 500 });
});

it("stays small on a page with a fault in every element", async () => {
  const row =
    '<h5></h5><img src="http://a.test/x.png"><input><a href="www.x.test/"></a><p id="same" role="nope">Text</p>';
  const signals = await signalsOf(`<h1>Rows</h1>${row.repeat(3000)}`);
  expect(signals.marks.noAlt[0]).toBe(3000);
  expect(JSON.stringify(signals).length).toBeLessThan(1500);
});

it("names a secret without keeping it, and lets a manual's example be", async () => {
  const token = ["ghp", "a1B2c3".repeat(6)].join("_");
  const signals = await signalsOf(script(`call("${token}")`));
  expect(signals.marks.secret).toEqual([1, "a key that starts with ghp_"]);
  expect(JSON.stringify(signals)).not.toContain("a1B2c3");
  expect((await signalsOf(`<pre>${["sk", "live", "a1B2c3".repeat(4)].join("_")}</pre>`)).marks.secret).toBeUndefined();
});

it.each([
  ["mojibake", "<p>French letters then show as “Ã©” or 「Ã¨」 in the file.</p>"],
  ["badContactLink", '<a href="mailto:root%40localhost">root</a>'],
  ["deadFragment", '<a href="#menu">Menu</a><a href="#icon">Icon</a><svg><g id="icon"></g></svg>'],
  ["uncrawlableLink", `<a href="" onclick="location.href = 'mailto:a@b.test'">Write</a>`],
  [
    "tagTwice",
    `<script src="https://www.googletagmanager.com/gtm.js?id=GTM-AB12CD"></script>${script("load('gtm.js', 'GTM-AB12CD')")}`,
  ],
  [
    "beforeConsent",
    `${script("gtag('config', 'G-AB12CD34EF')")}<script src="https://consent.cookiebot.test/uc.js"></script>`,
  ],
  ["unnamedLink", '<a href="/b"><img src="b.png" alt=""></a><a href="/b">Boots</a>'],
])("sees no %s where there is none", async (mark, html) => {
  expect((await signalsOf(html)).marks[mark]).toBeUndefined();
});

it.each([
  [
    "placeholder",
    "<p>Welcome to WordPress. This is your first post. Edit or delete it, then start writing!</p>",
    "<p>Welcome to WordPress hosting.</p>",
  ],
  ["rawCode", "<p>Our range [vc_row]for sale[/vc_row]</p>", "<p>Boots [sic] for sale</p>"],
  [
    "rawCode",
    "<p><b>Warning</b>: Undefined variable $size in <b>/srv/shop/item.php</b> on line <b>4</b></p>",
    "<p>Warning: do not stand on line 4.</p>",
  ],
  ["stagingLink", '<a href="https://preview.site.test/">Us</a>', '<a href="https://preview.other.test/">Them</a>'],
  ["logoH1", '<header><h1><a href="/">Hill Gear</a></h1></header>', '<header><h1><a href="/a">Boots</a></h1></header>'],
])("sees %s, and not its near miss", async (mark, html, nearMiss) => {
  expect((await signalsOf(html)).marks[mark]).toBeDefined();
  expect((await signalsOf(nearMiss)).marks[mark]).toBeUndefined();
});

it("lists each image without alt once, by the attribute that has its address", async () => {
  const { marks } = await signalsOf(
    '<img src="/logo.png"><img src="/logo.png"><img src="/blank.gif" data-src="/boot.png">',
  );
  expect(marks.noAlt).toEqual([3, '<img src="/logo.png">', '<img data-src="/boot.png">']);
});
