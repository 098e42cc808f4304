import { expect, test } from "vitest";
import { LIMITS } from "../../../src/model/limits";
import { readUrlList } from "../../../src/web/list";

const read = (text) => readUrlList(Buffer.from(text));
const [A, B] = ["https://site.test/a", "https://site.test/b"];

test.each([
  ["text", `${A}\n${B}`],
  ["a BOM, blank lines, comments and repeats", `\uFEFF# mine\r\n\r\n ${A} # first\r\n${B}#top\r${A}\r\n`],
  ["missing schemes", "site.test/a\n//site.test/b"],
  ["one column with a header", `URL\n"${A}"\n"${B}"`],
  ["Search Console", `Top pages,Clicks,CTR\n${A},12,3.4%\n${B},"1,200",5%`],
  ["semicolons and decimal commas", `sep=;\nSeite;CTR\n${A};3,4\n${B};1,5\n;\n`],
  ["title rows", `Report for,https://site.test/\nMarch,\n\nName,Address\n"One, two",${A}\nThree,${B}`],
  ["rows that start with #", `Name;URL\n#1 best seller;${A}\n# a comment\n#N/A;${B}`],
  ["rows that all start with #", `#1 best seller;${A}\n#N/A;${B}`],
  ["a header that starts with #", `#Rank,URL\n1,${A}\n2,${B}`],
  ["a row that is commented out", `URL;Name\n${A};One\n#${A}x;Gone\n# ${A}y;Gone\n${B};Two`],
  ["a comment that names a URL", `# taken from, ${A}x\n${A}\n${B}`],
  ["a tab in a quoted cell", `URL,Title\n${A},"One\ttwo"\n${B},Three`],
  ["a tab in a quoted cell, and no header", `${A};"One\ttwo"\n${B};"Three\tfour"`],
  ["a tab in a cell that is not quoted", `${A},One\ttwo\n${B},Three four`],
  ["semicolons in quoted cells", `${A},"One; two"\n${B},"Three; four"`],
  ["semicolons in cells that are not quoted", `URL,Tags\n${A},red; blue\n${B},red; green`],
  ["the site's name as a title", `site.test\nURL,Title\n${A},One\n${B},Two`],
  ["the site's name above one column", `site.test\n\nURL\n${A}\n${B}`],
  ["the site's address as a padded title", `https://site.test/;\nZiel;Anzahl\n${A};1\n${B};2`],
  ["the site's name above rows with no header", `site.test,\n${A},One\n${B},Two`],
  ["a header in the middle", `${A},1\nURL,n\n${B},2`],
  ["a second column that repeats the URLs", `Address,Canonical\n${A},${A}\n${B},${A}`],
  ["markdown links", `- [One](${A})\n- [Two, three](${B})`],
  ["a markdown table", `| Name | URL |\n|---|---|\n| One | ${A} |\n| Two | <${B}> |`],
  ["hyperlink formulas", `URL\n"=HYPERLINK(""${A}"",""One"")"\n"=HYPERLINK(""${B}"")"`],
  ["a JSON array", JSON.stringify([A, B], null, 2)],
  ["a JSON array on one line", JSON.stringify([A, B])],
  ["an unknown header", `Ziel,Anzahl\n${A},1\n${B},2`],
  ["no header", `${A},First page\n${B},Second`],
  ["no header, URLs second", `1,${A}\n2,${B}`],
  ["no header, numbers", `${A},200\n${B},404`],
  ["tabs", `${A}\t1\n${B}`],
  ["a repeated header", `URL,n\n${A},1\nURL,n\n${B},2`],
  ["one line", `${A}, ${B}`],
  ["bullets", `- ${A}\n2. ${B}`],
  ["a quote that never closes", `URL,Title\n${A},"Oops\n${B},Fine`],
  ["UTF-16", Buffer.from(`\uFEFFURL\tn\r\n${A}\t1\r\n${B}\t2\r\n`, "utf16le")],
])("reads %s", (_, text) => expect(read(text)).toMatchObject({ urls: [A, B], unusable: [] }));

test.each([
  [`Referrer,URL\nhttps://other.test/,${A}\nhttps://other.test/,${B}`, /column "URL".*1 more URL in column "Referrer"/],
  [`Old;New\n${A};${A}2\n${B};${B}2`, /column "Old".*2 more URLs in column "New"/],
  [`${A},${A}2,301\n${B},${B}2,301`, /column 1.*2 more URLs in column 2/],
  [`Image,Product URL\n${A}.png,${A}\n${B}.png,${B}`, /column "Product URL"/],
  [`https://site.test/\nURL\n${A}\n${B}`, /line 1 .*title/],
])("%j says which URLs it left out", (text, notice) =>
  expect(read(text)).toEqual({ urls: [A, B], unusable: [], notices: [expect.stringMatching(notice)] }),
);

test("a second column says nothing when it has no other URL", () =>
  expect(read(`Address,Canonical,Brand\n${A},${A},Shop.com\n${B},${A},Shop.com`).notices).toEqual([]));

test("a spreadsheet's error in place of a URL is reported", () => {
  expect(read(`URL;Name\n${A};One\n#N/A;Two\n#REF!;Three`).unusable.map(({ line }) => line)).toEqual([3, 4]);
  expect(read(`Name;URL\nOne;${A}\n#2 seller;none`).unusable.map(({ line }) => line)).toEqual([3]);
});

test.each([
  [`${A},b\n${B}`, [`${A},b`, B]],
  [`URL\n${A},1\n${B},2`, [`${A},1`, `${B},2`]],
  [`${A}/7,11,title.html\n${B}/8,12,other.html`, [`${A}/7,11,title.html`, `${B}/8,12,other.html`]],
  [`${A}?ids=1,2\n${B}?ids=3,4`, [`${A}?ids=1,2`, `${B}?ids=3,4`]],
  [`${A}/@52.5,13.4\n${B}/@48.1,11.5`, [`${A}/@52.5,13.4`, `${B}/@48.1,11.5`]],
  [`${A}/1,2`, [`${A}/1,2`]],
  [`${A}/;v=1`, [`${A}/;v=1`]],
  [`URL,n\n"${A},x",1\n${B},y,2`, [`${A},x`, `${B},y`]],
  [`URL;n\n${A},x;1`, [`${A},x`]],
  [`URL,Title\n${A},Red, green and blue`, [A]],
  [`${A}/my file.pdf\nlocalhost:3000/x`, [`${A}/my%20file.pdf`, "http://localhost:3000/x"]],
])("%j keeps what belongs to each URL", (text, urls) => expect(read(text).urls).toEqual(urls));

test("unusable lines are reported by number", () => {
  const { urls, unusable } = read(
    `URL,Note\n${A},"two\r\nlines"\n\n/relative,x\nftp://site.test/,\nindex.html,\n,no URL\n${B},`,
  );
  expect(urls).toEqual([A, B]);
  expect(unusable.map(({ line }) => line)).toEqual([5, 6, 7, 8]);
  expect(unusable[0].text).toBe("/relative,x");
});

test("a URL with bytes that are not UTF-8 is reported, not guessed", () => {
  const list = read(Buffer.from(`URL;Title\n${A};Café\n${B}é;x`, "latin1"));
  expect(list).toMatchObject({ urls: [A], unusable: [{ line: 3 }] });
});

test.each([
  ["", /no URLs/],
  ["URL\n", /no URLs/],
  ["/a\n/b", /line 1 is "\/a"/],
  [`{\\rtf1\\ansi\n${A}\\\n${B}}`, /rich text/],
  [`<?xml version="1.0"?>\n<urlset>\n<url><loc>${A}</loc></url>\n</urlset>`, /XML or HTML/],
  ["PK\x03\x04\x14\0\0", /Excel workbook/],
])("%j is refused", (text, message) => expect(() => read(text)).toThrow(message));

test("a list past the limit is refused", () => {
  const text = Array.from({ length: LIMITS.listUrls + 1 }, (_, n) => `${A}${n}`).join("\n");
  expect(() => read(text)).toThrow("100,000 URLs");
});
