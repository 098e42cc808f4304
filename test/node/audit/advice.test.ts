// Findings on shops, blogs and wikis: each names the link at fault, does no harm, and has one fix for one cause.
import { describe, expect, it } from "vitest";
import { jsonLd, link, linkTo, manyPages, NOINDEX } from "../../../src/audit/examples/example";
import { auditOf } from "../../support/example-audit";

const S = "https://site.test";
const nofollow = (href, text) => `<a href="${href}" rel="nofollow">${text}</a>`;
const words = (key, count) => Array.from({ length: count }, (_, n) => `${key}${n}`).join(" ");
const FOR_SALE = "<p>€89.00</p><form><button>Add to cart</button></form>";
const tiles = (from, to) =>
  Array.from(
    { length: to - from },
    (_, n) => `<li class="product-card">${link("/b", `Boot number ${from + n}`)} <span>€${80 + from + n}</span></li>`,
  ).join("");

describe("a failing link is a broken link", () => {
  it.each([
    ["answers 500", { status: 500 }],
    ["answers 403", { status: 403 }],
    ["gives no answer", { status: 0 }],
    ["redirects in a loop", { to: "/y" }],
    ["which answers 404", { to: "/gone" }],
    ["says that nothing was found", { head: NOINDEX, h1: "This topic does not exist yet", text: 20 }],
  ])("with each source and anchor, and one fix, where it %s", async (reason, answer) => {
    const { finding, fixes } = await auditOf(
      linkTo(answer, { "/y": { to: "/x" }, "/b": { body: link("/x", "Sale") } }),
    );
    const value = expect.stringContaining(reason);
    expect(finding("link-broken-internal").evidence.sort((a, b) => a.url.localeCompare(b.url))).toEqual([
      { url: `${S}/a`, target: `${S}/x`, anchor: "Opening hours", value },
      { url: `${S}/b`, target: `${S}/x`, anchor: "Sale", value },
    ]);
    expect(fixes).toMatchObject([{ title: expect.stringContaining(`Repair ${S}/x`) }]);
  });
});

describe("the link at fault", () => {
  it("is the one with the fragment or the nofollow, and not the first to that page", async () => {
    const { finding } = await auditOf({ body: link("/b#team", "the team") + nofollow("/b", "Select options") });
    expect(finding("link-broken-fragment").evidence).toMatchObject([{ target: `${S}/b#team`, anchor: "the team" }]);
    expect(finding("link-nofollow-internal").evidence).toMatchObject([{ anchor: "Select options" }]);
  });

  it("is listed beside one in the menu with the same fault", async () => {
    const { finding } = await auditOf({
      body: `${link("/b?utm_source=menu", "Boots")} ${link("/?utm_source=text", "our shop")}`,
    });
    expect(finding("url-tracking").evidence).toMatchObject([
      { target: `${S}/b?utm_source=menu`, anchor: "Boots" },
      { target: `${S}/?utm_source=text`, anchor: "our shop" },
    ]);
  });

  it("is no tab's toggle, though a plain link under the same base is", async () => {
    const body = `<a href="#tab-review" data-bs-toggle="tab">Reviews</a>${link("#sizes", "Sizes")}`;
    const { finding } = await auditOf({ head: '<base href="~/">', body });
    expect(finding("link-broken-fragment").evidence).toMatchObject([{ target: `${S}/#sizes` }]);
  });

  it("is the nofollow link before a page that has no other way in", async () => {
    const site = { "/x": { listed: true, body: link("/y") }, "/y": { listed: true } };
    const { finding, fixes } = await auditOf({ body: nofollow("/x", "Boots"), site });
    expect(finding("page-isolated")).toBeUndefined();
    expect(finding("inlinks-nofollow-only").evidence).toContainEqual({
      url: `${S}/y`,
      value: `reached only through a nofollow link to ${S}/x`,
    });
    expect(fixes).toHaveLength(1);
  });
});

describe("no advice does harm", () => {
  const CART = { head: NOINDEX, h1: "Shopping cart", text: 5 };
  it.each([
    ["a checkout that sends an empty cart back", "/kasse", "/warenkorb"],
    ["a currency switch", "/EUR", "/"],
    ["a random page", "/wiki/Special:Random", "/b"],
  ])("on %s", async (_, path, to) => {
    const { faults } = await auditOf({ body: link(path), site: { [path]: { to, status: 302 }, "/warenkorb": CART } });
    expect(faults).toEqual([]);
  });

  it("asks for a 301, and for no new link, where another redirect is temporary", async () => {
    const { fixes } = await auditOf(linkTo({ to: "/b", status: 302 }));
    expect(fixes).toMatchObject([{ title: expect.stringContaining("with a 301"), rules: ["redirect-temporary"] }]);
  });

  it("reports a category's filters once, and leaves their nofollow alone", async () => {
    const filters = Array.from({ length: 8 }, (_, n) => `/collections/boots?filter_colour=c${n}`);
    const shelf = (count) => ({
      title: "Walking boots for wet and rocky ground",
      h1: "Boots",
      text: words("about", 80),
      body: `<ul>${tiles(0, count)}</ul>${filters.map((url) => nofollow(url, "Colour")).join(" ")}`,
    });
    const views = Object.fromEntries(filters.map((url) => [url, { ...shelf(4), canonical: null, description: null }]));
    const { faults, finding } = await auditOf({
      site: { "/collections/boots": { ...shelf(6), linked: true, listed: true }, ...views },
    });
    expect(faults).toEqual(["shop-facet-explosion"]);
    expect(finding("shop-facet-explosion").evidence).toMatchObject([
      { value: expect.stringContaining("filter_colour") },
    ]);
  });

  it("does not call a site noindex for its tool pages", async () => {
    const site = manyPages(20, (n) => [`/tool-${n}`, { head: NOINDEX, listed: false, text: 20 }]);
    expect((await auditOf({ site })).faults).toEqual([]);
  });

  it("asks only for noindex on a cart, a login and a search, in one fix", async () => {
    const tool = (h1) => ({ linked: true, h1, title: h1, description: null, canonical: null, text: 5 });
    const { faults, fixes } = await auditOf({
      site: { "/cart": tool("Cart"), "/login": tool("Login"), "/search": tool("Search") },
    });
    expect(faults).toEqual(["content-tool-page", "shop-checkout-indexable", "url-internal-search"]);
    expect(fixes).toHaveLength(1);
  });
});

describe("one cause is one fix", () => {
  it("for a currency switcher, and not for other dead links beside it", async () => {
    const { fixes } = await auditOf({
      all: { body: ["/EUR", "/GBP", "/USD", "/faq", "/map"].map((path) => link(path)).join(" ") },
    });
    expect(fixes.map(({ clears }) => clears)).toEqual([9, 3, 3]);
    expect(fixes[0].title).toContain(`${S}/EUR, ${S}/GBP, ${S}/USD`);
  });

  it("for links that lack their final slash", async () => {
    const site = { "/x": { to: "/x/" }, "/x/": { listed: true }, "/y": { to: "/y/" }, "/y/": { listed: true } };
    expect((await auditOf({ body: link("/x") + link("/y"), site })).fixes).toMatchObject([{ clears: 2 }]);
  });
});

describe("the shop's score", () => {
  const shop = (bare) => {
    const offers = { "@type": "Offer", price: "89", priceCurrency: "EUR" };
    const head = jsonLd({ "@type": "Product", name: "Boot", image: "~/boot.webp", offers });
    const products = manyPages(10, (n) => [`/products/${n}`, { body: FOR_SALE, head: n < bare ? "" : head }]);
    return { site: { ...products, ...manyPages(20, (n) => [`/guide-${n}`, {}]) } };
  };
  it("is at most 50 with no Product markup, however many other pages the site has", async () => {
    expect((await auditOf(shop(10))).scores.areas.ecommerce).toBeLessThanOrEqual(50);
  });
  it("stays high where one product in ten lacks it", async () => {
    expect((await auditOf(shop(1))).scores.areas.ecommerce).toBeGreaterThan(90);
  });
});

describe("faults that are easy to miss", () => {
  it("finds one article on two URLs, when one has comments", async () => {
    const comment = (n) => `<li class="comment"><p>${words(`reply${n}x`, 40)}</p></li>`;
    const body = `<div id="comments" class="comments-area"><ol>${[1, 2, 3, 4, 5].map(comment).join("")}</ol></div>`;
    const text = words("soil", 330);
    expect((await auditOf({ text, body, site: { "/b": { text } } })).faults).toEqual(["content-near-duplicate"]);
  });

  it.each([
    ["product-page=2", ["pagination-canonical"]],
    ["per_page=24", []],
  ])("judges ?%s with a canonical to the first page", async (query, faults) => {
    const shelf = { title: "Walking boots for wet and rocky ground", h1: "Boots", text: 80, canonical: "~/shop/" };
    const isPaging = faults.length > 0;
    const site = {
      "/shop/": {
        ...shelf,
        linked: true,
        listed: true,
        body: `<ul>${tiles(0, 6)}</ul>${link(`/shop/?${query}`, "2")}`,
      },
      [`/shop/?${query}`]: { ...shelf, body: `<ul>${isPaging ? tiles(6, 12) : tiles(0, 7)}</ul>` },
    };
    expect((await auditOf({ site })).faults).toEqual(faults);
  });

  it("checks the hreflang of a sitemap", async () => {
    const entry = (path, alternates) =>
      `<url><loc>~${path}</loc>${Object.entries(alternates)
        .map(
          ([code, href]) =>
            `<xhtml:link xmlns:xhtml="http://www.w3.org/1999/xhtml" rel="alternate" hreflang="${code}" href="~${href}"/>`,
        )
        .join("")}</url>`;
    const site = { "/x": { linked: true }, "/y": { linked: true } };
    const set = { en: "/x", de: "/y" };
    expect((await auditOf({ site, sitemap: entry("/x", set) + entry("/y", set) })).faults).toEqual([]);
    const { faults } = await auditOf({
      site,
      sitemap: entry("/x", { "en-UK": "/x", de: "/y" }) + entry("/y", { de: "/y" }),
    });
    expect(faults).toEqual(["hreflang-code", "hreflang-no-return"]);
  });
});

it("counts the same orphans in the summary as in the finding", async () => {
  const site = { "/x": { listed: true }, "/cart": { listed: true, text: 5 }, "/y": { listed: true, head: NOINDEX } };
  const { finding, summary } = await auditOf({ site });
  expect([finding("page-orphan").count, summary.orphanPages]).toEqual([1, 1]);
});

it("calls an image broken that answers with a page", async () => {
  const body = '<img src="/boot.jpg" alt="A boot" width="200" height="100">';
  const { finding } = await auditOf({ body, site: { "/boot.jpg": {} }, options: { resources: true } });
  expect(finding("img-broken").evidence).toMatchObject([{ value: `${S}/boot.jpg answers with an HTML page` }]);
});

describe("a share image", () => {
  const edit = [/content="[^"]*preview.png"/, `content="${S}/share.png"`];

  it("that is gone is reported once, and not as an image of the page", async () => {
    const { finding } = await auditOf({ edit, site: { "/share.png": { status: 404 } }, options: { resources: true } });
    expect(finding("og-image-bad").evidence).toMatchObject([{ value: `${S}/share.png answers 404` }]);
    expect(finding("img-broken")).toBeUndefined();
  });

  it("is not requested unless resources are checked", async () => {
    const { finding, requests } = await auditOf({ edit, site: { "/share.png": { status: 404 } } });
    expect([finding("og-image-bad"), requests.filter((line) => line.includes("share.png"))]).toEqual([undefined, []]);
  });
});

it.each([
  ["/a?jump=b", undefined],
  ["/a?old=boots", 1],
])("a temporary redirect from %s is a fault only if it is no menu's jump", async (path, count) => {
  const { finding } = await auditOf({ body: link(path, "Boots"), site: { [path]: { to: "/b", status: 302 } } });
  expect(finding("redirect-temporary")?.count).toBe(count);
});

it("a grave fault of one page is fixed before a slight one of every page", async () => {
  const { fixes } = await auditOf(() => {
    const pages = Object.fromEntries(Array.from({ length: 30 }, (_, n) => [`/p${n}`, { body: '<input name="x">' }]));
    const body = Object.keys(pages).map((path) => link(path, `Page ${path}`));
    return { body: body.join(" "), site: { ...pages, "/p29": { edit: [/<meta name="description"[^>]*>/, ""] } } };
  });
  const order = fixes.flatMap(({ rules }) => rules).filter((rule) => /unlabelled|description-missing/.test(rule));
  expect(order).toEqual(["description-missing", "a11y-unlabelled-field"]);
});
