import { expect, test } from "vitest";
import { crawl } from "../../support/api";
import { article, html, links, serve } from "../../support/sites";

const MONTHS = "January February March April May June July August September October November December".split(" ");
const REAL = Array.from({ length: 10 }, (_, n) => `/real${n}`);

/** A site with a chain of ten real pages beside the trap. */
async function crawlWith(entrance, trap, options = {}) {
  const site = serve((_, path) => {
    if (path === "/") return article("home", links(entrance, REAL[0]));
    if (REAL.includes(path)) return article(path, links(REAL[REAL.indexOf(path) + 1] ?? "/"));
    return trap(new URL(path, "https://x.test"));
  });
  const result = await crawl(site, { maxPages: 500, ...options }, "&all=true");
  expect(result.paths).toEqual(expect.arrayContaining(REAL));
  return result;
}

function expectTrap(result, kind, mostPages) {
  expect(result.summary.traps.map((trap) => trap.kind)).toContain(kind);
  expect(result.summary.truncated).toBe(false);
  expect(result.pages.length).toBeLessThan(mostPages);
}

const prose = (n) => `A note on ${n.toString(26).replace(/\d/g, (digit) => "qrstuvwxyz"[digit])}ology.`;

test("a path that grows for ever", async () => {
  const result = await crawlWith("/e/", ({ pathname }) =>
    pathname.startsWith("/e/") ? html(links("more/", "www.x.test/")) : undefined,
  );
  expectTrap(result, "growing-path", 20);
  expect(result.other("/e/more/more/")).toMatchObject({
    reason: "trap",
    note: expect.stringContaining("growing path"),
  });
});

test("a growing path whose pages echo their own URL", async () => {
  const result = await crawlWith("/e/", ({ pathname }) =>
    pathname.startsWith("/e/") ? article(pathname, links("more/")) : undefined,
  );
  expectTrap(result, "growing-path", 20);
});

test.each([
  ["path", (year, month) => `/cal/${year}/${month}/`],
  ["query", (year, month) => `/cal?year=${year}&month=${month}`],
  ["date parameter", (year, month) => `/cal?d=${year}-${String(month).padStart(2, "0")}`],
])("a calendar by %s", async (_, at) => {
  const result = await crawlWith(at(2026, 6), ({ pathname, search }) => {
    if (!pathname.startsWith("/cal")) return;
    const [year, month] = (pathname + search).match(/\d+/g).map(Number);
    const step = (by) => at(Math.floor((year * 12 + month - 1 + by) / 12), ((month - 1 + by + 12) % 12) + 1);
    return article(`${MONTHS[month - 1]} ${year}`, `<p>No events.</p>${links(step(-1), step(1))}`);
  });
  expectTrap(result, "calendar", 60);
});

test("facets that only recombine", async () => {
  const FACETS = {
    colour: ["red", "green", "blue", "black"],
    size: ["s", "m", "l", "xl"],
    fit: ["slim", "wide", "tall"],
    sort: ["price", "name", "age"],
    view: ["grid", "list"],
  };
  const result = await crawlWith("/shirts", ({ pathname, searchParams }) => {
    if (pathname !== "/shirts") return;
    const choices = Object.entries(FACETS).flatMap(([name, values]) =>
      values.map((value) => `/shirts?${new URLSearchParams({ ...Object.fromEntries(searchParams), [name]: value })}`),
    );
    return article(`Shirts ${[...searchParams.values()].join(" ")}`, `<nav>${links(...choices)}</nav>`);
  });
  expectTrap(result, "facets", 130);
});

test.each([
  ["PHPSESSID", 20],
  ["token", 40],
  ["visit", 40, () => crypto.randomUUID()],
])("a new %s in every link", async (name, mostPages, newId = () => `a1${crypto.randomUUID().replaceAll("-", "")}`) => {
  const withId = (path) => `${path}?${name}=${newId()}`;
  const pages = ["/s/a", "/s/b", "/s/c"];
  const result = await crawlWith("/s/a", ({ pathname }) =>
    pages.includes(pathname)
      ? article(pathname, pages.map((path) => `<a href="${withId(path)}">more</a>`).join(" "))
      : undefined,
  );
  expectTrap(result, "session-id", mostPages);
});

test.each([() => "No results", (n) => `Page ${n}: no results`])("a next link that never ends %#", async (title) => {
  const result = await crawlWith("/list?page=1", ({ pathname, searchParams }) =>
    pathname === "/list"
      ? article(
          title(searchParams.get("page")),
          `<a href="/list?page=${Number(searchParams.get("page")) + 1}">next</a>`,
        )
      : undefined,
  );
  expectTrap(result, "endless-pages", 25);
});

test.each([
  ["numbered pages", (n) => `/list?page=${n}`],
  ["a forum's topics", (n) => `/topic.php?f=1&t=${n}`],
  ["a daily diary", (n) => `/diary/${new Date(Date.UTC(2020, 0, n)).toISOString().slice(0, 10).replaceAll("-", "/")}/`],
  ["items named by a hash", (n) => `/item/a1b2c3d4e5f6${n}`],
])("%s are no trap", async (_, at) => {
  const numbers = new Map(Array.from({ length: 70 }, (_, n) => [at(n + 1), n + 1]));
  const result = await crawlWith(at(1), ({ pathname, search }) => {
    const n = numbers.get(pathname + search);
    return n && article("Entry", `<p>${prose(n)}</p><a href="${at(Math.min(70, n + 1))}">next</a>`);
  });
  expect(result.summary.traps).toEqual([]);
  expect(result.pages).toHaveLength(81);
});

test("dated pages that differ only in small numbers are no calendar", async () => {
  const at = (n) => `/draws/${new Date(Date.UTC(2020, 0, n)).toISOString().slice(0, 10)}/`;
  const days = new Map(Array.from({ length: 40 }, (_, n) => [at(n + 1), n + 1]));
  const result = await crawlWith(at(1), ({ pathname }) => {
    const n = days.get(pathname);
    const drawn = [1, 2, 3, 4, 5, 6].map((ball) => ball * 14 + ((n * n * ball + (n >> ball)) % 11));
    return n && article("The draw", `<p>${drawn.join(", ")}</p><a href="${at(Math.min(40, n + 1))}">next</a>`);
  });
  expect([result.summary.traps, result.pages.length]).toEqual([[], 51]);
});

const monthAt = (n) => `${Math.floor(n / 12)}-${String((n % 12) + 1).padStart(2, "0")}`;

test.each([
  [
    "a login link that points back",
    (n) => [`/cal/${monthAt(n)}`],
    (path) => [`/login?next=${encodeURIComponent(path)}`],
  ],
  ["a file for each month", (n) => [`/cal/${monthAt(n)}`], (path) => [`${path}/events.ics`]],
  ["views that link each other", (n) => [`/month.php?date=${monthAt(n)}`, `/week.php?date=${monthAt(n)}`]],
  ["years alone", (n) => [`/calendar/${n - 22_000}`]],
  ["month names", (n) => [`/events/${Math.floor(n / 12)}/${MONTHS[n % 12].toLowerCase()}/`]],
])("a calendar with %s", async (_, at, extras = () => []) => {
  const numbers = new Map(
    Array.from({ length: 600 }, (_, n) => at(24_312 + n).map((path) => [path, 24_312 + n])).flat(),
  );
  const result = await crawlWith(at(24_312)[0], ({ pathname, search }) => {
    if (pathname === "/login") return article("Sign in");
    const n = numbers.get(pathname + search);
    const anchors = n && [...at(n + 1), ...extras(pathname)].map((href) => `<a href="${href}">more</a>`);
    return n && article(monthAt(n), anchors.join(" "));
  });
  expectTrap(result, "calendar", 100);
});

test.each([
  ["a short segment", () => "a/"],
  ["a new segment each time", (path) => `level${path.split("/").length}/`],
])("a path that grows by %s, under ever new titles", async (_, step) => {
  const result = await crawlWith("/e/", ({ pathname }) =>
    pathname.startsWith("/e/") ? article(pathname, links(step(pathname))) : undefined,
  );
  expectTrap(result, "growing-path", 50);
});

test("a copy of a directory's index is no catch-all", async () => {
  const index = article("Docs", links("/docs/v2/", "guide.html"));
  const routes = {
    "/docs/": index,
    "/docs/v2/": index,
    "/docs/guide.html": article("old"),
    "/docs/v2/guide.html": article("new"),
  };
  const result = await crawlWith("/docs/", ({ pathname }) => routes[pathname]);
  expect(result.summary.traps).toEqual([]);
  expect(result.paths).toContain("/docs/v2/guide.html");
});

test("listed items named by a hash are all fetched, though the first few look alike", async () => {
  const items = Array.from({ length: 8 }, (_, n) => `/item/5f3a9c1b2d4e${n}`);
  const result = await crawlWith("/shop", ({ pathname }) => {
    if (pathname === "/shop") return article("Shop", links(...items));
    return items.includes(pathname) ? article(items.indexOf(pathname) < 3 ? "Sold" : pathname) : undefined;
  });
  expect(result.paths).toEqual(expect.arrayContaining(items));
});

test("a session with a name is a page of its own", async () => {
  const talks = ["/talk?session=opening-keynote-day-1", "/talk?session=closing-keynote-day-2"];
  const result = await crawlWith("/talks", ({ pathname, search }) =>
    pathname.startsWith("/talk") ? article(pathname + search, links(...talks)) : undefined,
  );
  expect(result.paths).toEqual(expect.arrayContaining(talks));
});

test("the sort orders of a shop on one script do not close its products", async () => {
  const sorts = Array.from({ length: 60 }, (_, n) => `/index.php?route=category&sort=${"x".repeat(n + 1)}`);
  const products = [1, 2, 3].map((n) => `/index.php?route=product&id=${n}`);
  const result = await crawlWith("/index.php?route=category", ({ pathname, searchParams }) => {
    if (pathname !== "/index.php") return;
    if (searchParams.has("id")) return article(prose(Number(searchParams.get("id"))));
    return article("Shirts", [...sorts, ...products].map((href) => `<a href="${href}">more</a>`).join(" "));
  });
  expect(result.paths).toEqual(expect.arrayContaining(products));
});

const FILTERS = {
  color: ["red", "green", "navy-blue", "black"],
  size: ["s", "m", "l", "xl"],
  brand: ["acme", "zenith", "polar"],
  // No list of filters' names has this one.
  cuff: ["single", "double"],
  material: ["wool", "linen", "silk"],
};
const GOODS = ["oxford-shirt", "color-block-tee", "plain-vest"];

test.each([
  ["name-value in any order", "-", false, "/shop"],
  ["name-value in a fixed order", "-", true, "/mens-shirts"],
  ["name/value in any order", "/", false, "/shop"],
  ["name/value in a fixed order", "/", true, "/en/shop"],
  ["name_value, with numbered pages", "_", false, "/shop", ["page/2/", "?p=3"]],
])("facets in the path: %s", async (_, mark, isSorted, base, more = []) => {
  const filter = new RegExp(`/(${Object.keys(FILTERS).join("|")})${mark}([^/]+)`, "g");
  const pathOf = (chosen) => {
    const segments = Object.entries(chosen).map((pair) => `/${pair.join(mark)}`);
    return `${base}${(isSorted ? segments.sort() : segments).join("")}/`;
  };
  const result = await crawlWith(
    pathOf({}),
    ({ pathname }) => {
      const name = GOODS.find((it) => pathname.endsWith(`/${it}/`));
      if (name) return article(name);
      if (!pathname.startsWith(`${base}/`) || /\.|real/.test(pathname)) return;
      const chosen = Object.fromEntries([...pathname.matchAll(filter)].map(([, name, value]) => [name, value]));
      const choices = Object.entries(FILTERS).flatMap(([name, values]) =>
        values.map((value) => pathOf({ ...chosen, [name]: value })),
      );
      // These are linked only from under a combination.
      const goods = pathOf(chosen) === pathOf({ color: "red", size: "s" }) ? GOODS.map((it) => `${it}/`) : [];
      const anchors = [...choices, ...[...goods, ...more].map((end) => pathOf(chosen) + end)];
      return article(
        `Shirts ${Object.values(chosen).join(" ")}`,
        `<nav>${anchors.map((href) => `<a href="${href}">more</a>`).join(" ")}</nav>`,
      );
    },
    { maxPages: 500 * (1 + more.length) },
  );
  expectTrap(result, "facets", 400 * (1 + more.length));
  expect(GOODS.filter((name) => !result.paths.some((path) => path.endsWith(`/${name}/`)))).toEqual([]);
  for (const value of FILTERS.color) expect(result.paths).toContain(pathOf({ color: value }));
  expect(result.findings.map(({ rule }) => rule)).toContain("crawl-trap");
});

test.each([
  ["a shop's tree", (a, b, c) => `/mens-wear${a}/t-shirts${b}/plain-tee${c}/`],
  ["a catalogue whose levels are named like filters", (a, b, c) => `/parts/brand-${a}/size-${b}/color-${c}/`],
  ["the same in pairs", (a, b, c) => `/parts/brand/${a}/size/${b}/color/${c}/`],
])("%s is no trap, though its pages bring no new word", async (_, at) => {
  const paths = Array.from({ length: 125 }, (_, n) => at(...[25, 5, 1].map((by) => "abcde"[Math.floor(n / by) % 5])));
  const result = await crawlWith(paths[0], ({ pathname }) => {
    const n = paths.indexOf(pathname);
    return n < 0 ? undefined : article("Part", `<p>${n} in stock</p><a href="${paths[n + 1] ?? "/"}">next</a>`);
  });
  expect([result.summary.traps, result.pages.length]).toEqual([[], 136]);
});

test("numbered pages under a filtered path are still a trap of their own", async () => {
  const result = await crawlWith("/shop/brand-nike/color-red", ({ pathname, searchParams }) => {
    if (!pathname.startsWith("/shop/")) return;
    const next = Number(searchParams.get("page") ?? 1) + 1;
    return `<title>Red</title><p>No products found.</p><a href="?page=${next}">next</a>`;
  });
  expectTrap(result, "endless-pages", 40);
});

test("one product with a further filter does not make a catalogue a trap", async () => {
  const bolts = Array.from({ length: 120 }, (_, n) => `/bolts/size-m${3 + (n % 2)}/length-${25 + 5 * (n >> 1)}`);
  const first = "/bolts/material-brass/size-m3/length-25";
  const result = await crawlWith(first, ({ pathname }) => {
    if (pathname === first) return article("Bolt", links(...bolts));
    if (bolts.includes(pathname)) return article("Bolt", `<p>Part ${7000 + bolts.indexOf(pathname)}</p>`);
  });
  expect(result.summary.traps).toEqual([]);
  expect(bolts.filter((path) => !result.paths.includes(path))).toEqual([]);
});
