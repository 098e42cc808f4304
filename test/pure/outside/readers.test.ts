import { gzipSync } from "node:zlib";
import { zipSync } from "fflate";
import { describe, expect, test } from "vitest";
import { ATTACHMENT_LIMITS } from "../../../src/model/attachments";
import { readMigrationFile } from "../../../src/outside/migration-file";
import { readFiles } from "../../../src/outside/read";
import { pathHash, Site } from "../../../src/outside/site";

const bytesOf = (content) => (typeof content === "string" ? Buffer.from(content) : content);
const fileOf = (content, name = "file") => ({ name, bytes: [bytesOf(content)] });
const zipOf = (files) =>
  zipSync(Object.fromEntries(Object.entries(files).map(([name, text]) => [name, bytesOf(text)])));

const readAll = (files, { host = undefined, known = [] } = {}) =>
  readFiles(files, { site: new Site("https://example.com/", host), knownPaths: async () => known.map(pathHash) });
const read = async (content, options = undefined) => (await readAll([fileOf(content)], options))[0];

describe("Search Console exports", () => {
  const expected = [
    ["/", 1204, 23411, 7.2],
    ["/caf%C3%A9/", 3, 900, 14.125],
  ];
  const english = "https://example.com/,1204,23411,5.14%,7.2\nhttps://example.com/café/,3,900,0.33%,14.125";
  test.each([
    ["English", `Top pages,Clicks,Impressions,CTR,Position\n${english}`],
    ["Japanese", `上位のページ,クリック数,表示回数,CTR,掲載順位\n${english}`],
    [
      "a language without known headings",
      `Suosituimmat sivut,Klikkaukset,Näyttökerrat,Klikkausprosentti,Sijainti\n${english}`,
    ],
    [
      "German Excel",
      "Die häufigsten Seiten;Klicks;Impressionen;CTR;Position\r\nhttps://example.com/;1.204;23.411;5,14%;7,2\r\nhttps://example.com/café/;3;900;0,33%;14,125\r\nSumme;1.207;24.311;;",
    ],
    [
      "French",
      'Pages les plus populaires,Clics,Impressions,CTR,Position\nhttps://example.com/,1\u202f204,23\u202f411,"5,14 %","7,2"\nhttps://example.com/café/,3,900,"0,33 %","14,125"',
    ],
    [
      "Arabic digits",
      "الصفحات,النقرات,الظهور,النسبة,الموضع\nhttps://example.com/,١٬٢٠٤,٢٣٬٤١١,٥٫١٤٪,٧٫٢\nhttps://example.com/café/,٣,٩٠٠,٠٫٣٣٪,١٤٫١٢٥",
    ],
    [
      "UTF-16 with tabs",
      Buffer.from(`\uFEFFTop pages,Clicks,Impressions,CTR,Position\n${english}`.replaceAll(",", "\t"), "utf16le"),
    ],
    [
      "the zip, whose queries and filters have URLs too",
      zipOf({
        "Suchanfragen.csv": "Häufigste Suchanfragen,Klicks,Impressionen,CTR,Position\nexample.com,5,10,50%,1",
        "Filter.csv": "Filter,Wert\nSuchtyp,Web\nSeite,https://example.com/",
        "Seiten.csv": `Die häufigsten Seiten,Klicks,Impressionen,CTR,Position\n${english}`,
        "__MACOSX/._Seiten.csv": "\0\0",
      }),
    ],
  ])("%s", async (_, content) => {
    expect(await read(content)).toMatchObject({ kind: "search", rows: expected, notices: [] });
  });

  test("a comparison gives the first period, and keeps the other as further columns", async () => {
    const headings = ["Clicks", "Impressions"].map((metric) => `Last 28 days ${metric},Previous 28 days ${metric}`);
    const { columns, rows } = await read(`Top pages,${headings}\nhttps://example.com/,5,20,400,500`);
    expect(columns.map(({ label }) => label)).toEqual([
      "Clicks",
      "Impressions",
      "Previous 28 days Clicks",
      "Previous 28 days Impressions",
    ]);
    expect(rows).toEqual([["/", 5, 400, 20, 500]]);
  });

  test("a file about the live site fits a crawl of its copy", async () => {
    const { rows } = await read("Top pages,Clicks\nhttp://www.live.example/a?b=1,4", { host: "live.example" });
    expect(rows).toEqual([["/a?b=1", 4]]);
  });
});

describe("other tables", () => {
  test("an analytics export with comments, paths and a row of totals", async () => {
    const { kind, rows } = await read(
      '# ------\n# Pages and screens\n\nPage path and screen class,Views,Bounce rate\n,1300,40%,Grand total\n/,"1,200",41.5%\n/a?utm_source=x,90,0%\n(not set),10,',
    );
    expect(kind).toBe("table");
    expect(rows).toEqual([
      ["/", 1200, 0.415],
      ["/a", 90, 0],
      ["(not set)", 10, null],
    ]);
  });

  test("an unclear number follows the other columns, or is pointed out", async () => {
    expect(await read('URL,Stock,Price\n/a,1.234,"9,5"')).toMatchObject({ rows: [["/a", 1234, 9.5]], notices: [] });
    expect((await read("URL,Stock\n/a,1.234")).notices[0]).toContain('Read 1.234 in "Stock" as 1.234');
  });

  test("text stays as it was written, and a column of IP addresses is left out", async () => {
    const { rows, notices } = await read("URL,SKU,Note,Visitor\n/a,007,1. Quartal,203.0.113.9\n/b,12,=1+1,2001:db8::1");
    expect(rows).toEqual([
      ["/a", "007", "1. Quartal"],
      ["/b", "12", "=1+1"],
    ]);
    expect(notices).toEqual(['Left out "Visitor", because IP addresses are not kept.']);
  });

  test("text that is not UTF-8 is pointed out", async () => {
    const { notices } = await read(Buffer.from("URL,Owner\n/a,Zoë", "latin1"));
    expect(notices).toEqual(['"Owner" has garbled letters. To mend them, save the file as CSV UTF-8.']);
  });

  test("a table of ads is not taken for Search Console's", async () => {
    expect((await read("Landing page,Clicks,Cost\n/a,5,2.50")).kind).toBe("table");
  });
});

const GOOGLEBOT = "Mozilla/5.0 (compatible; Googlebot/2.1; +http://www.google.com/bot.html)";
const line = (target, status = 200, agent = "Firefox", referrer = "-") =>
  `203.0.113.9 - - [02/Jan/2027:01:06:16 +0100] "GET ${target} HTTP/1.1" ${status} 512 "${referrer}" "${agent}"\n`;

function countsOf({ columns, rows }) {
  const named = (values) => Object.fromEntries(values.map((value, at) => [columns[at].known, value]));
  return Object.fromEntries(rows.map(([url, ...values]) => [url, named(values)]));
}

describe("logs", () => {
  const cloudflare = {
    ClientIP: "203.0.113.9",
    ClientRequestHost: "www.example.com",
    ClientRequestURI: "/café/",
    ClientRequestUserAgent: GOOGLEBOT,
    EdgeResponseStatus: 404,
  };
  test.each([
    ["nginx", line("/caf\\xC3\\xA9/", 404, GOOGLEBOT)],
    [
      "nginx with a user and a forwarded address",
      line("/caf%C3%A9/", 404, GOOGLEBOT).replace("- - ", "- John Doe ").replace("\n", ' "198.51.100.1"\r\n'),
    ],
    ["Apache's vhost_combined", `example.com:443 ${line("/caf\\xc3\\xa9/", 404, `x \\"y\\" ${GOOGLEBOT}`)}`],
    ["Cloudflare with nanoseconds", JSON.stringify({ ...cloudflare, EdgeStartTimestamp: 1798848376e9 })],
    [
      "Cloudflare as an array",
      JSON.stringify([{ ...cloudflare, EdgeStartTimestamp: "2027-01-02T00:06:16Z" }], null, 2),
    ],
    [
      "Cloudflare as CSV",
      `${Object.keys(cloudflare)},EdgeStartTimestamp\n${Object.values(cloudflare).map((it) => `"${it}"`)},1798848376`,
    ],
    [
      "Cloudflare as CSV, with spaces in its header",
      `Client Request URI, Edge Response Status, Client Request User Agent, Datetime\n/café/, 404, Googlebot, 1798848376`,
    ],
    ["gzip", gzipSync(line("/café/", 404, GOOGLEBOT))],
    ["a zip", zipOf({ "logs/access.log.gz": gzipSync(line("/café/", 404, GOOGLEBOT)) })],
  ])("%s", async (_, content) => {
    const log = await read(content);
    expect(log).toMatchObject({ kind: "log", from: "2027-01-02T00:06:16.000Z", notices: [] });
    expect(countsOf(log)).toEqual({
      "/caf%C3%A9/": {
        hits: 1,
        googlebotHits: 1,
        aiBotHits: 0,
        lastGooglebotHit: "2027-01-02",
        botHits: 1,
        wastedBotHits: 1,
        redirectHits: 0,
        errorHits: 1,
      },
    });
  });

  test("files are added up, in pieces of any size, and bots are known only by their User-Agent", async () => {
    const first = Buffer.from(
      line("/", 304, "GPTBot/1.2") + line("/?utm_source=x", 200, "Firefox", "https://a.example/Googlebot"),
    );
    const second = `${line("/", 200, "Feedly (like Googlebot)")}203.0.113.9 garbage\n${line("/", 200, "Sitewalk/0.1")}`;
    const pieces = Array.from(first, (byte) => Uint8Array.of(byte));
    const [log] = await readAll([{ name: "a.log", bytes: pieces }, fileOf(gzipSync(second), "b.log.gz"), fileOf("")]);
    expect(countsOf(log)).toMatchObject({ "/": { hits: 3, googlebotHits: 0, aiBotHits: 1, wastedBotHits: 0 } });
    expect(log.notices).toEqual([
      "Skipped 1 line of b.log.gz that could not be read as a request, as on line 2.",
      "Left out 1 request by Sitewalk itself.",
    ]);
  });

  test("a log without User-Agents has no columns for bots", async () => {
    const log = await read('crawl.visitor.example - - [02/Jan/2027:01:06:16 +0000] "GET /a HTTP/1.0" 200 -');
    expect(countsOf(log)).toEqual({ "/a": { hits: 1, redirectHits: 0, errorHits: 0 } });
  });

  test("no address is kept, even where a URL has one", async () => {
    const targets = [
      "/t?ip=203.0.113.9&v=1.2.3.4",
      "/t?to=jo%40mail.example&six=2001:db8::1",
      "/whois/203.0.113.9",
      "/logo@2x.png",
    ];
    const log = await read(`${targets.map((target) => line(target)).join("")}other.example:80 ${line("/a")}`);
    expect(log.rows.map(([url]) => url)).toEqual([
      "/t?ip=hidden&v=1.2.3.4",
      "/t?to=hidden&six=hidden",
      "/whois/hidden",
      "/logo@2x.png",
      "https://other.example/a",
    ]);
  });

  test("a flood of URLs is grouped, without the loss of a hit, a crawled URL or a popular one", async () => {
    const flood = 2.4 * ATTACHMENT_LIMITS.unknownLogUrls;
    const lines = Array.from({ length: flood }, (_, at) => line(at % 2 ? `/search?q=${at}` : `/tag/${at}/feed`));
    const text = [line("/rare/?page=2"), ...lines, line("/orphan").repeat(3)].join("");
    const log = await read(text, { known: ["https://example.com/rare?page=2"] });
    expect(log.rows.length).toBeLessThanOrEqual(ATTACHMENT_LIMITS.unknownLogUrls + 1);
    expect(log.rows.reduce((sum, [, hits]) => sum + hits, 0)).toBe(flood + 4);
    expect(countsOf(log)).toMatchObject({
      "/rare/?page=2": { hits: 1 },
      "/orphan": { hits: 3 },
      "/search?*": { hits: flood / 2 },
    });
    expect(log.notices[0]).toContain("counted in groups");
  });
});

test.each([
  ["", "file is empty"],
  ["Top queries,Clicks,Impressions\ntea,1,2\ngreen tea,3,4\nexample.com,5,6", "has no column of URLs"],
  ["Top pages;Clicks;Impressions;Position\nhttps://example.com/;1;2;08. Apr", '"08. Apr" as the position on line 2'],
  ["URL,Views\n/a,1,200", "has 3 cells on line 2, but 2 headings"],
  [Buffer.from("URL,Views\nhttps://example.com/café,1", "latin1"), "is not UTF-8, so the URL on line 2"],
  [gzipSync(line("/a").repeat(100)).subarray(0, 90), "damaged or cut short"],
  [zipOf({ "xl/workbook.xml": "<workbook/>" }), "save it as CSV"],
  [zipOf({ "Dates.csv": "Date,Clicks\n2027-01-01,5" }), "no table with a column of URLs"],
  ["2027/01/02 01:06:16 [error] 7#7: open() failed, client: 203.0.113.9", "error log"],
  ['{"ClientIP":"203.0.113.9","RayID":"1"}', "needs the fields ClientRequestURI"],
])("a file that cannot be used is refused with its cause, %#", async (content, cause) => {
  await expect(read(content)).rejects.toThrow(cause);
});

describe("files of old URLs", () => {
  test.each([
    "Old URL,New URL\n/B.html,/b/\n/gone,\n/B.html,/b/",
    "Neu;Notiz;Alt\r\n/b/;x;/B.html\r\n;y;/gone\r\n/b/;z;/B.html",
    "/B.html,/b/\n/gone,\n/B.html,/b/",
    "# moved\nRedirect 301 /B.html /b/\n/gone\n\n/B.html -> /b/;",
  ])("keep their order, their spelling and their repeats, %#", async (text) => {
    expect(await readMigrationFile(fileOf(text))).toMatchObject({
      urls: ["/B.html", "/gone", "/B.html"],
      expected: ["/b/", "", "/b/"],
    });
  });

  test("a crawler's export expects nothing of its canonicals", async () => {
    const list = await readMigrationFile(
      fileOf("Address,Status,Title,Canonical\nhttps://old.example/a,200,A,https://old.example/b"),
    );
    expect(list).toMatchObject({ urls: ["https://old.example/a"], expected: [""] });
  });
});
