import { expect, test } from "vitest";
import word from "../../fixtures/documents/handbook.docx?inline";
import html from "../../fixtures/documents/handbook.html?raw";
import chromium from "../../fixtures/documents/handbook-chromium.pdf?inline";
import libreOffice from "../../fixtures/documents/handbook-libreoffice.pdf?inline";
import { api, crawl, exported } from "../../support/api";
import { docx, download, paragraph, pdf, run, text } from "../../support/documents";
import { article, links, serve } from "../../support/sites";

const bytesOf = (dataUrl) => Uint8Array.from(atob(dataUrl.split(",")[1]), (letter) => letter.charCodeAt(0));

async function read(name, body) {
  const { pages } = await crawl(`${serve({ [`/${name}`]: download(body) }).origin}/${name}`);
  return pages[0];
}

test("a page that Chromium and LibreOffice saved as PDF and Word gives the markdown of its HTML", async () => {
  const files = { "/a.pdf": chromium, "/b.pdf": libreOffice, "/c.docx": word };
  const routes = Object.fromEntries(Object.entries(files).map(([path, file]) => [path, download(bytesOf(file))]));
  const site = serve({ "/": links("/page", ...Object.keys(files)), "/page": html, ...routes });
  const { page } = await crawl(site, { documents: true, wholePage: true }, "&all=true");
  expect(page("/page").content).toContain("| Storage |  | £12.50 |");
  for (const path of Object.keys(files)) {
    expect(page(path).content, path).toBe(page("/page").content);
    expect(page(path).title).toBe("Tenant handbook");
  }
  expect(page("/a.pdf")).toMatchObject({ mediaType: "application/pdf", pageCount: 4, extractionMethod: "pdf" });
});

const FULL = "The committee met on the first Monday of the month and heard what the";
const margins = (number) => text("Annual report", 40) + text(`Page ${number} of 3`, 760, { x: 280 });
const report = pdf([
  margins(1) +
    text("Meetings", 120, { size: 16 }) +
    text(FULL, 150) +
    text("treasurer had to say about the third-party repairs, and about the main-", 162),
  margins(2) +
    text("tenance of the roof. It asked for another estimate, and then for a third-", 120) +
    text("party survey.", 132) +
    text("Costs", 170, { font: "bold" }) +
    text("See https://reports.test/gone for the figures.", 190),
  margins(3) + text("The gutters were cleared of zinnias.", 120),
]);

test("a PDF loses its running headers, and its paragraphs are whole across lines and pages", async () => {
  const { content } = await read("report.pdf", report);
  expect(content.split("\n\n")).toEqual([
    "# Meetings",
    `${FULL} treasurer had to say about the third-party repairs, and about the maintenance of the roof. It asked for another estimate, and then for a third-party survey.`,
    "## Costs",
    "See [https://reports.test/gone](https://reports.test/gone) for the figures.",
    "The gutters were cleared of zinnias.",
  ]);
});

test("a PDF is cited by page, searched, counted and has its links checked, and HTML rules leave it alone", async () => {
  const routes = { "/": article("home", links("/r.pdf", "/r.pdf#page=2")), "/r.pdf": download(report) };
  const { id, page, other } = await crawl(serve(routes, "https://reports.test"), { documents: true });
  const chunks = (await exported(id, "chunks"))
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line));
  expect(chunks.find(({ headings }) => headings.at(-1) === "Costs").url).toBe("https://reports.test/r.pdf#page=2");
  const { hits } = await api(`/api/crawls/${id}/search?q=zinnias&wait=20000`);
  expect(JSON.stringify(hits)).toContain("page=3");
  expect(page("/r.pdf").wordCount).toBeGreaterThan(30);
  expect(other("/gone").status).toBe(404);
  expect(page("/r.pdf").rules).toEqual([expect.stringMatching(/broken/)]);
});

test("pages with no words, and code that fills many pages, do not put the page numbers wrong", async () => {
  const code = (line) => text(line, 200, { font: "mono" });
  const pages = [text("\xb7", 200), text("Start.", 200), "", text("\xb7", 300), code("a()"), code("b()"), code("c()")];
  const { anchors } = await read(
    "code.pdf",
    pdf(pages.map((page) => ({ bytes: Uint8Array.from(page, (it) => it.charCodeAt(0)) }))),
  );
  expect(anchors.map(({ name }) => name)).toEqual(["page=2", "page=5", "page=7"]);
});

test("a table of numbers that fills its pages is not taken for a running header", async () => {
  const rows = (from) =>
    [0, 1, 2].map((at) => text(`${from + at}`, 50 + 12 * at) + text("9.50", 50 + 12 * at, { x: 200 }));
  const { content } = await read("prices.pdf", pdf([100, 200, 300].map((from) => rows(from).join(""))));
  expect(content.match(/\| \d00 \| 9.50 \|/g)).toHaveLength(3);
});

test("a Word file has its clause numbers, footnotes and linked fields, and not its deleted or hidden text", async () => {
  const level = (at, format, pattern) =>
    `<w:lvl w:ilvl="${at}"><w:start w:val="1"/><w:numFmt w:val="${format}"/><w:lvlText w:val="${pattern}"/></w:lvl>`;
  const numbered = (at) => `<w:numPr><w:ilvl w:val="${at}"/><w:numId w:val="7"/></w:numPr>`;
  const field = (type) => `<w:r><w:fldChar w:fldCharType="${type}"/></w:r>`;
  const link = `${field("begin")}<w:r><w:instrText>HYPERLINK "https://law.test/"</w:instrText></w:r>${field("separate")}${run("the Act")}${field("end")}`;
  const heading = (words) => paragraph(run(words), '<w:pStyle w:val="berschrift1"/>');
  const body = [
    heading("Rent"),
    paragraph(`${run("Pay ")}<w:del>${run("weekly")}</w:del><w:ins>${run("monthly")}</w:ins>`, numbered(1)),
    heading("Notice"),
    paragraph(`${run("See ")}${link}${run(" first")}${run(" (ask Sam)", "<w:vanish/>")}`, numbered(1)),
    paragraph(`${run("in &lt;writing&gt;", "<w:b/>")}<w:r><w:footnoteReference w:id="5"/></w:r>`, numbered(2)),
  ];
  const parts = {
    styles: `<w:styles><w:style w:styleId="berschrift1"><w:name w:val="heading 1"/><w:pPr>${numbered(0)}</w:pPr></w:style></w:styles>`,
    numbering: `<w:numbering><w:abstractNum w:abstractNumId="0">${level(0, "decimal", "%1")}${level(1, "decimal", "%1.%2")}${level(2, "lowerLetter", "(%3)")}</w:abstractNum><w:num w:numId="7"><w:abstractNumId w:val="0"/></w:num></w:numbering>`,
    footnotes: `<w:footnotes><w:footnote w:id="5">${paragraph(run("Email will do."))}</w:footnote></w:footnotes>`,
  };
  const { content } = await read("lease.docx", docx(body.join(""), parts));
  expect(content.split("\n\n")).toEqual([
    "# 1 Rent",
    "1.1 Pay monthly",
    "# 2 Notice",
    "2.1 See [the Act](https://law.test/) first",
    expect.stringMatching(/^\(a\) \*\*in \\<writing\\?>\*\*\[\^1\]$/),
    "[^1]: Email will do.",
  ]);
});
