import { env, runInDurableObject } from "cloudflare:test";
import { expect, test } from "vitest";
import { api, crawl, results, start } from "../../support/api";
import { article, html, serve } from "../../support/sites";
import { gate, substance } from "../../support/tree-site";

const WORDS = "soil seed water light compost root leaf frost spring autumn harvest bed pot prune mulch shade".split(
  " ",
);
const range = (count, from = 1) => Array.from({ length: count }, (_, n) => n + from);
function prose(key, count) {
  let state = [...String(key)].reduce((sum, letter) => (sum * 31 + letter.charCodeAt(0)) % 2147483647, 7);
  return range(count)
    .map(() => {
      state = (state * 48271) % 2147483647;
      return WORDS[state % WORDS.length];
    })
    .join(" ");
}
const a = (href, text = "more", rel = "") => `<a href="${href}" rel="${rel}">${text}</a> `;
const each = (items, write) => items.map(write).join("");
const tile = (n) => `<div><h3>${a(`/p/${n}`, `Item ${n}`)}</h3><p>${prose(n, 15)}</p><p>$12.00</p></div>`;
const page = (title, body, head = "", nav = "") =>
  html(`<nav>${nav}</nav><main><h1>${title}</h1>${body}</main>`, `<title>${title}</title>${head}`);
const story = (title, body = "", head = "", key = title) => page(title, `<p>${prose(key, 120)}.</p>${body}`, head);
const NOINDEX = '<meta name="robots" content="noindex">';
const canonical = (path) => `<link rel="canonical" href="${path}">`;

const site = (route) => serve((request) => route(new URL(request.url)));
const gets = ({ requests }, pattern) =>
  requests.filter(({ method, path }) => method === "GET" && pattern.test(path)).map(({ path }) => path);
const skipped = ({ summary }, kind) =>
  summary.skipped.filter((family) => family.kind === kind).reduce((sum, { urls }) => sum + urls, 0);

const COLOURS = ["rot", "blau", "gelb", "grau", "lila", "rosa"];
const SIZES = ["klein", "mittel", "gross"];

/** Six categories of twelve products, six to a page. `urlOf` writes a category's URL for a choice of colour, size and page. */
function shop({ urlOf, choiceOf, rel = "", onRequest = () => {} }) {
  return site(async (url) => {
    await onRequest(url);
    if (url.pathname === "/")
      return story(
        "Home",
        each(range(6), (n) => a(`/c${n}/`, `Category ${n}`)),
      );
    if (url.pathname === "/sitemap.xml")
      return `<urlset>${each(range(8, 900), (n) => `<url><loc>${url.origin}/p/${n}</loc></url>`)}</urlset>`;
    if (url.pathname.startsWith("/p/")) return story(`Item ${url.pathname.slice(3)}`);
    const category = /^\/c(\d)\//.exec(url.pathname)?.[1];
    if (!category) return;
    const choice = choiceOf(url);
    const items = range(12, category * 100).filter(
      (n) => (!choice.colour || COLOURS[n % 6] === choice.colour) && (!choice.size || SIZES[n % 3] === choice.size),
    );
    const link = (change, text, linkRel) =>
      a(urlOf(`/c${category}/`, { ...choice, page: "", ...change }), text, linkRel);
    const filters =
      each(COLOURS, (colour) => link({ colour }, colour, rel)) + each(SIZES, (size) => link({ size }, size, rel));
    const shown = each(choice.page ? items.slice(6) : items.slice(0, 6), tile) || "<p>Leider nichts.</p>";
    return page(`Category ${category}`, shown + (items.length > 6 ? link({ page: 2 }, "2") : ""), "", filters);
  });
}

const inQuery = (colour, size, number, write = (value) => value, read = (value) => value) => ({
  urlOf(path, choice) {
    const pairs = [
      [colour, choice.colour && write(choice.colour)],
      [size, choice.size],
      [number, choice.page],
    ].filter(([, value]) => value);
    return pairs.length > 0 ? `${path}?${new URLSearchParams(pairs)}` : path;
  },
  choiceOf: ({ searchParams }) => ({
    colour: searchParams.has(colour) && read(searchParams.get(colour)),
    size: searchParams.get(size),
    page: searchParams.get(number),
  }),
});
const GERMAN = inQuery("farbe", "groesse", "blatt");
const IN_PATH = {
  urlOf: (path, { colour, size, page }) =>
    path + each([colour, size, page && `page/${page}`].filter(Boolean), (part) => `${part}/`),
  choiceOf: ({ pathname }) => ({
    colour: COLOURS.find((colour) => pathname.includes(colour)),
    size: SIZES.find((size) => pathname.includes(size)),
    page: pathname.includes("/page/") && 2,
  }),
};
const FILTERED = /rot|blau|gelb|grau|lila|rosa|klein|mittel|gross|f=\d/;
const PRODUCTS = [...range(6).flatMap((category) => range(12, category * 100)), ...range(8, 900)].map((n) => `/p/${n}`);

test.each([
  ["well-known names and nofollow", { ...inQuery("filter_color", "size", "page"), rel: "nofollow" }, 5],
  ["names in another language", GERMAN, 18],
  [
    "numbers for values",
    inQuery(
      "f",
      "g",
      "b",
      (colour) => COLOURS.indexOf(colour) + 11,
      (n) => COLOURS[n - 11],
    ),
    18,
  ],
  ["bare segments of the path", IN_PATH, 28],
])("filters with %s are sampled, and every product and further page is fetched", async (_, shape, most) => {
  const served = shop(shape);
  const result = await crawl(served, {}, "&all=true");
  const secondPages = range(6).map((n) => shape.urlOf(`/c${n}/`, { page: 2 }));
  expect(result.paths).toEqual(expect.arrayContaining([...PRODUCTS, ...secondPages]));
  expect(gets(served, FILTERED).length).toBeGreaterThan(1);
  expect(gets(served, FILTERED).length).toBeLessThanOrEqual(most);
  expect(skipped(result, "view")).toBeGreaterThan(30);
  expect([result.summary.completeness.state, result.summary.traps]).toEqual(["whole", []]);
});

test("under a page limit, the sitemap's pages come before the filters", async () => {
  const served = shop({ ...GERMAN, rel: "nofollow" });
  const result = await crawl(served, { maxPages: 1 + 12 + PRODUCTS.length }, "&all=true");
  expect([gets(served, FILTERED), PRODUCTS.filter((path) => !result.paths.includes(path))]).toEqual([[], []]);
});

test("allViews fetches every view, after the real pages", async () => {
  const served = shop({ ...GERMAN, rel: "nofollow" });
  const result = await crawl(served, { allViews: true });
  const order = gets(served, /^\/[cp]/);
  expect([result.summary.skipped, gets(served, FILTERED).length]).toEqual([[], 6 * (6 + 3 + 18)]);
  expect(order.findIndex((path) => FILTERED.test(path))).toBeGreaterThan(order.indexOf("/p/907"));
});

test.each([
  ["a query", GERMAN],
  ["a path", IN_PATH],
])("filters in %s are sampled alike whatever the timing, and after a crash or a page limit", async (_, shape) => {
  const held = gate();
  let [isUneven, isHolding] = [false, false];
  const served = shop({
    ...shape,
    async onRequest({ href }) {
      if (isUneven) await scheduler.wait((href.length * 7) % 13);
      if (isHolding && href.endsWith("/p/610")) await held.wait();
    },
  });
  const expected = substance(await crawl(served, { concurrency: 1 }, "&all=true"));
  isUneven = true;
  expect(substance(await crawl(served, { concurrency: 8 }, "&all=true"))).toEqual(expected);

  const { id: cut } = await crawl(served, { maxPages: 30 });
  await api(`/api/crawls/${cut}/resume`, { body: { maxPages: 0 } });
  expect(substance(await results(cut, "&all=true"))).toEqual(expected);

  isHolding = true;
  const id = await start({ url: served.url });
  await held.reached();
  await runInDurableObject(env.CRAWL.getByName(id), (_, state) => state.abort("killed")).catch(() => {});
  held.isOpen = true;
  expect(substance(await results(id, "&all=true"))).toEqual(expected);
});

test.each([
  ["replytocom", "nofollow", NOINDEX, 2],
  ["antwort", "", "", 4],
])("the ?%s= links of a blog are sampled", async (name, rel, robots, most) => {
  const served = site(({ pathname, search }) => {
    if (pathname === "/")
      return story(
        "Home",
        each(range(20), (n) => a(`/post/${n}/`)),
      );
    if (pathname.startsWith("/more/")) return story(pathname);
    const n = /^\/post\/(\d+)\/$/.exec(pathname)?.[1];
    const replies = each(range(5), (reply) => a(`${pathname}?${name}=${n * 100 + reply}`, "Reply", rel));
    return n && story(pathname, replies + a(`/more/${n}`), canonical(pathname) + (search && robots));
  });
  const result = await crawl(served);
  expect([gets(served, /^\/more/).length, gets(served, /\?/).length]).toEqual([20, most]);
  expect(result.summary.skipped).toEqual([
    { kind: "view", pattern: `?${name}=*`, urls: 100 - most, example: expect.stringContaining(name) },
  ]);
  const { explanation } = await api(`/api/crawls/${result.id}/why?url=${encodeURIComponent(`/post/20/?${name}=2005`)}`);
  expect(explanation.join(" ")).toContain("allViews");
});

test.each([
  [
    "well-known names",
    (n) => ["edit", "history", "info"].map((verb) => `/index.php?title=Plant_${n}&action=${verb}`),
    3,
  ],
  ["other names", (n) => [`/w.php?seite=Plant+${n}&tun=aendern`, `/w.php?seite=Plant+${n}&fassung=${n * 7}`], 6],
  ["the page's name in a path", (n) => [`/wiki/Toiminnot:Linkit/Plant_${n}`], 12],
])("a wiki's noindex tool pages with %s are sampled", async (_, toolsOf, most) => {
  const served = site(({ pathname, search }) => {
    if (pathname === "/")
      return story(
        "Home",
        each(range(25), (n) => a(`/wiki/Plant_${n}`)),
      );
    const n = /^\/wiki\/Plant_(\d+)$/.exec(pathname)?.[1];
    if (n)
      return story(
        `Plant ${n}`,
        each(toolsOf(n), (href) => a(href)),
      );
    if (/Plant/.test(pathname + search)) return story(`Tool ${pathname}${search}`, "", NOINDEX);
  });
  const result = await crawl(served, { concurrency: 1 });
  expect([result.pages.length, gets(served, /\?|Toiminnot/).length]).toEqual([26, most]);
  expect(skipped(result, "tool")).toBe(25 * toolsOf(1).length - most);
});

test.each([
  ["are noindex are sampled together", NOINDEX, 3],
  ["give pages of their own are all fetched", "", 24],
])("the commands of one parameter that %s", async (_, robots, fetched) => {
  const served = site(({ pathname, search }) => {
    if (pathname === "/") return story("Home", a("/doc/eins") + a("/doc/zwei"));
    const commands = each(WORDS.slice(0, 12), (word) => a(`${pathname}?tun=${word}`, word, "nofollow"));
    if (pathname.startsWith("/doc/")) return search ? story(pathname + search, "", robots) : story(pathname, commands);
  });
  await crawl(served);
  expect(gets(served, /tun=/)).toHaveLength(fetched);
});

test.each([
  ["repeat the home page's are sampled", () => 0, 2],
  ["list other items are all fetched", (pathname) => pathname.length * 100, 3 * 4],
])("under copies of the home page, further pages that %s", async (_, offsetOf, fetched) => {
  const served = site(({ pathname, searchParams }) => {
    if (pathname.startsWith("/p/")) return story(pathname);
    if (pathname.includes(".")) return;
    const number = Number(searchParams.get("page") ?? 1);
    const items = each(range(8, number * 10 + (number > 1 ? offsetOf(pathname) : 0)), tile);
    const others = number === 1 ? a("/a/") + a("/bb/") + a("/ccc/") : "";
    const pager = each(range(4, 2), (n) => a(`${pathname}?page=${n}`, n));
    return page("Home", items + others + pager, "", a("#content", "Skip") + a("/", "Logo"));
  });
  await crawl(served);
  expect([gets(served, /^\/\?page/).length, gets(served, /\w\/\?page/).length]).toEqual([4, fetched]);
});

test.each([
  ["/?p=7", 1],
  ["/?id=7", 0],
])("a link to %s shows whether to look for WordPress's unnamed sitemap", async (path, found) => {
  const served = site(({ origin, pathname, search }) => {
    if (search === "?sitemap=index") return `<urlset><url><loc>${origin}/?page_id=2</loc></url></urlset>`;
    if (pathname === "/") return story(`Page ${search}`, a(path));
  });
  await crawl(served);
  expect(gets(served, /page_id/)).toHaveLength(found);
});

test("a tool page's endless settings are sampled, and the pages that only it links are found", async () => {
  const served = site(({ pathname, search, searchParams }) => {
    if (pathname === "/") return story("Home", a("/w.php?artikel=1") + a("/Aenderungen"));
    if (searchParams.has("artikel")) return story(`Article ${search}`);
    if (pathname !== "/Aenderungen" && pathname !== "/w.php") return;
    const settings = each(range(12), (n) =>
      a(`/w.php?${new URLSearchParams({ ...Object.fromEntries(searchParams), [`option${n}`]: "ja" })}`),
    );
    const changed = each(range(10), (n) => a(`/w.php?artikel=${n}`));
    return story(`Changes ${search}`, settings + changed, '<meta name="robots" content="noindex,nofollow">');
  });
  const { pages, summary } = await crawl(served, { maxPages: 200 });
  expect([pages.length, gets(served, /option/).length, summary.truncated]).toEqual([11, 6, false]);
});

test.each([
  ["a path", (title) => `/wiki/${title}`],
  ["a query", (title) => `/w.php?seite=${title}`],
])("a namespace of tool pages in %s is sampled, and one of articles is not", async (_, at) => {
  const UNLISTED = '<meta name="robots" content="noindex,nofollow">';
  const served = site(({ pathname, search }) => {
    if (pathname === "/") return story("Home", a(at("Rose")) + a(at("Toiminnot:Liste")));
    const title = /(?:wiki\/|=)(.+)/.exec(pathname + search)?.[1];
    const tools = each(range(40), (n) => a(at(`Toiminnot:Werkzeug_${n}`)));
    const help = each(range(12), (n) => a(at(`Hilfe:Thema_${n}`)));
    if (title === "Toiminnot:Liste") return story(title, tools + help + a(at("Toiminnot:Alle_Seiten")), UNLISTED);
    if (title === "Toiminnot:Alle_Seiten") return story(title, a(at("Waise")), UNLISTED);
    return title && story(title, "", /^Toiminnot|Thema_[123]$/.test(title) ? UNLISTED : "");
  });
  const result = await crawl(served, { concurrency: 1 });
  expect([gets(served, /Hilfe/).length, gets(served, /Waise/).length]).toEqual([12, 1]);
  expect(gets(served, /Werkzeug/).length).toBeLessThanOrEqual(6);
  expect(skipped(result, "tool")).toBe(40 - gets(served, /Werkzeug/).length);
});

test.each([
  ["only show a picture are sampled", (name) => page(name, `<img src="/${name}" alt="">`), 3],
  ["describe a picture are all fetched", (name) => story(name, `<img src="/${name}" alt="">`), 15],
])("pages that %s", async (_, pageOf, fetched) => {
  const served = site(({ pathname, searchParams }) => {
    if (pathname === "/")
      return story(
        "Home",
        each(COLOURS.concat(WORDS).slice(0, 15), (word) => a(`/doc/${word}`)),
      );
    const word = pathname.slice("/doc/".length);
    if (pathname.startsWith("/doc/")) return story(word, a(`/bild.php?seite=${word}&datei=foto-${word}.jpg`));
    if (pathname === "/bild.php") return pageOf(searchParams.get("datei"));
  });
  await crawl(served, { concurrency: 1 });
  expect(gets(served, /bild/)).toHaveLength(fetched);
});

test("a section that keeps turning out noindex waits, and its indexable pages are still found", async () => {
  const served = site(({ pathname }) => {
    if (pathname === "/") return story("Home", each(range(30), (n) => a(`/tag/t${n}`)) + a("/hub"));
    if (pathname === "/hub") return story("Hub", a("/deep"));
    if (/^\/(tag|deep)/.test(pathname)) return story(pathname, "", /t30|deep/.test(pathname) ? "" : NOINDEX);
  });
  const result = await crawl(served, { concurrency: 1 });
  expect([result.paths.sort(), result.summary.skipped]).toEqual([["/", "/deep", "/hub", "/tag/t30"], []]);
  expect(gets(served, /^\/(tag|deep)/).indexOf("/deep")).toBe(5);
});

/** Each gives the URL of page n of thirty, which the home page links, and that page. */
test.each([
  ["?id= under one title", (n) => `/?id=${n}`, (n) => story("Home", "", "", n)],
  [
    "?id= whose first values repeat the home page",
    (n) => `/?id=${n}`,
    (n, home) => (n < 4 ? home : story(`Page ${n}`)),
  ],
  ["?id= whose first pages are noindex", (n) => `/?id=${n}`, (n) => story(`Page ${n}`, "", n < 12 ? NOINDEX : "")],
  ["?id= with the home page for a canonical", (n) => `/?id=${n}`, (n) => story(`Page ${n}`, "", canonical("/"))],
  [
    "?action=info after noindex logins",
    (n) => `/?action=${n < 9 ? "login&returnto" : "info&id"}=${n}`,
    (n) => story(`Page ${n}`, "", n < 9 ? NOINDEX : ""),
  ],
  ["?title=", (n) => `/index.php?title=Foo_${n}`, (n) => story(`Foo ${n}`)],
  ["?route=product", (n) => `/index.php?route=product&product_id=${n}`, (n) => story(`Item ${n}`)],
  ["?brand= with pages of their own", (n) => `/?brand=b${n}`, (n) => story(`Brand ${n}`)],
  ["?photo=", (n) => `/?photo=${n}`, (n) => page("Home", `<p><img src="/photo${n}.jpg" alt="A photo"></p>`)],
  [
    "?lang= after three kinds of English",
    (n) => `/?lang=l${n}`,
    (n, home) => (n < 4 ? home : story("Home", "", "", n)),
  ],
])("%s are all fetched", async (_, at, pageOf) => {
  const home = story("Home", `<nav>${each(range(30), (n) => a(at(n)))}</nav>`);
  const served = serve({ "/": home, ...Object.fromEntries(range(30).map((n) => [at(n), pageOf(n, home)])) });
  const { summary } = await crawl(served);
  expect([gets(served, /\?/).sort(), summary.skipped, summary.traps]).toEqual([range(30).map(at).sort(), [], []]);
});

test.each(["/p/", "/?eintrag="])(
  "views that are the only way to %s pages are all fetched, though some are empty",
  async (start) => {
    const letters = [..."abcdefghijklmnop"];
    const nav = each(letters, (letter) => a(`/names?buchstabe=${letter}`, letter));
    const served = site(({ pathname, search, searchParams }) => {
      if ((pathname + search).startsWith(start)) return story(pathname + search);
      if (pathname === "/") return story("Home", a("/names"));
      const at = letters.indexOf(searchParams.get("buchstabe") ?? "a");
      if (pathname === "/names") return page("Names", tile(at > 4 && at < 11 ? 0 : at).replace("/p/", start), "", nav);
    });
    await crawl(served);
    expect(gets(served, /^\/p\/|eintrag/)).toHaveLength(10);
  },
);

test("a language that only the last pages have is fetched, though the usual one is a copy", async () => {
  const served = site(({ pathname, searchParams }) => {
    if (pathname === "/")
      return story(
        "Home",
        each(range(20), (n) => a(`/doc${n}`)),
      );
    const n = /^\/doc(\d+)$/.exec(pathname)?.[1];
    const nav = a("?L=1", "English") + (n > 17 ? a("?L=2", "Deutsch") : "");
    return n && page(pathname, `<p>${prose(n + (searchParams.get("L") === "2"), 120)}</p>`, "", nav);
  });
  const result = await crawl(served);
  expect([gets(served, /L=2/).length, skipped(result, "view") > 0]).toEqual([3, true]);
});

test("a view that the sitemap or an hreflang names is fetched", async () => {
  const served = site(({ origin, pathname, search }) => {
    if (pathname === "/sitemap.xml") return `<urlset><url><loc>${origin}/?sort=s18</loc></url></urlset>`;
    const alternate = search ? "" : '<link rel="alternate" hreflang="de" href="/?sort=s19">';
    if (pathname === "/")
      return story(
        "Home",
        each(range(20), (n) => a(`/?sort=s${n}`)),
        alternate,
      );
  });
  await crawl(served);
  expect(gets(served, /\?/).sort()).toEqual(["/?sort=s1", "/?sort=s18", "/?sort=s19", "/?sort=s2"]);
});

test("a staging site's noindex says nothing of a family", async () => {
  const served = site(({ pathname, searchParams }) => {
    if (pathname === "/")
      return story(
        "Home",
        each(range(12), (n) => a(`/doc/d${n}`)),
        NOINDEX,
      );
    if (pathname.startsWith("/doc/")) return story(pathname, a(`/notes?on=${pathname.slice(5)}`), NOINDEX);
    if (pathname === "/notes") return story(`Notes on ${searchParams.get("on")}`, "", NOINDEX);
  });
  expect((await crawl(served)).pages).toHaveLength(25);
});

test("a finite tree of categories under one script is no trap", async () => {
  const at = (path) => `/index.php?route=product/category&path=${path}`;
  const nav = each(range(60), (n) => a(at(`1_${n}`), `Group ${n}`));
  const served = site(({ pathname, searchParams }) => {
    if (pathname === "/") return article("Home", nav);
    const path = searchParams.get("path");
    const id = path?.split("_").pop();
    const body = `<p>There are no products to list in this category.</p>${id < 90 ? a(at(`${path}_99`)) : ""}`;
    return path && page(`Group ${id}`, body, canonical(at(id)), nav);
  });
  const { summary } = await crawl(served);
  expect([summary.traps, summary.skipped, gets(served, /_99$/).length >= 60]).toEqual([[], [], true]);
});
