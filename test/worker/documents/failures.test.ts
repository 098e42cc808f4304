import { deflateSync } from "node:zlib";
import { zipSync } from "fflate";
import { expect, test } from "vitest";
import { crawl, failure } from "../../support/api";
import { docx, download, paragraph, pdf, run, text } from "../../support/documents";
import { article, links, serve } from "../../support/sites";

const MB = 1024 * 1024;
const fine = pdf([text("All is well.", 200)]);
const bomb = { bytes: deflateSync(deflateSync(new Uint8Array(12 * MB).fill(32))), filter: "/FlateDecode/FlateDecode" };
const hash = `<${"5a".repeat(32)}>`;
const scan = pdf(["0 0 600 700 re f"]);

const CAUSES = {
  "/scan.pdf": [scan, /has no text\. It may be a scan/],
  "/locked.pdf": [pdf(["x"], `/ID[<01><01>]/Encrypt<</Filter/Standard/V 1/R 2/P -4/O${hash}/U${hash}>>`), /password/],
  "/japanese.pdf": [pdf(["BT /japanese 10 Tf 72 600 Td <93fa967b> Tj ET"]), /Japanese/],
  "/cut.pdf": [fine.slice(0, 60), /PDF is damaged/],
  "/bomb.pdf": [pdf([bomb]), /unpacks to more/],
  "/string.pdf": [pdf([text("a".repeat(2 * MB), 200)]), /unpacks to more/],
  "/pieces.pdf": [pdf([text("a", 200).repeat(40_000)]), /unpacks to more/],
  "/huge.pdf": [fine, /larger than 20 MB/, { "content-length": String(21 * MB) }],
  "/locked.docx": [new Uint8Array([0xd0, 0xcf, 0x11, 0xe0]), /password/],
  "/cut.docx": [docx(paragraph(run("Text"))).slice(0, 60), /Word file is damaged/],
  "/bomb.docx": [zipSync({ "word/document.xml": new Uint8Array(17 * MB) }, { level: 1 }), /unpacks to more/],
  "/empty.docx": [docx(paragraph("")), /has no text/],
};

test("a scanned, locked, damaged or oversized file fails alone, with its cause", async () => {
  const files = Object.entries(CAUSES).map(([path, [body, , headers]]) => [path, download(body, headers)]);
  const home = article("home", links(...Object.keys(CAUSES), "/fine.pdf"));
  const site = serve({ "/": home, "/fine.pdf": download(fine), ...Object.fromEntries(files) });
  const { paths, page, other } = await crawl(site, { documents: true });
  expect(paths).toEqual(["/", "/fine.pdf"]);
  for (const [path, [, cause]] of Object.entries(CAUSES)) {
    expect(other(path).reason, path).toBe("failed");
    expect(JSON.stringify(other(path)), path).toMatch(cause);
  }
  expect(page("/").rules.join()).not.toMatch(/broken/);
});

test("a crawl that starts at such a file fails with the cause", async () => {
  const { message } = await failure(`${serve({ "/scan.pdf": download(scan) }).origin}/scan.pdf`);
  expect(message).toMatch(/may be a scan/);
});

test("the other pages of a PDF are read, and `cut` names those that are missing", async () => {
  const site = serve({ "/a.pdf": download(pdf([bomb, text("The second page.", 200), ""])) });
  const [page] = (await crawl(`${site.origin}/a.pdf`)).pages;
  expect(page).toMatchObject({ content: "The second page.", anchors: [{ line: 0, name: "page=2" }] });
  expect(page.cut).toEqual([
    expect.stringMatching(/^1 page \(1\) .* unpacked/),
    expect.stringMatching(/\(3\) .* no text/),
  ]);
});
