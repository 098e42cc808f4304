import { getDocument, PDFDateString, type PDFDocumentProxy } from "unpdf/pdfjs";
import { LIMITS } from "../../../../model/limits";
import { counted } from "../../../../model/wording";
import { type Download, UnreadableFile } from "../../reader";
import { type Converted, type Converter, CUT_NOTE } from "../converter";
import { blocksOf, bodyOf, rejoined } from "./blocks";
import { type Bookmark, withHeadings } from "./headings";
import { htmlOf } from "./html";
import { linesOf, type PdfPage } from "./lines";
import { dropMargins } from "./margins";
import { piecesOf } from "./pieces";
import { resetPageCounts, unpacked } from "./unpacking";

/** With `LIMITS.partBytes` of text, these bound the memory and the time. */
const MOST = { pages: 2000, lines: 60_000, bookmarks: 5000, heavyPages: 20 };
const PAGES_A_STEP = 5;

const listed = (pages: number[]): string =>
  `${counted(pages.length, "page")} (${pages.slice(0, 10).join(", ")}${pages.length > 10 ? ", …" : ""})`;

async function readPage(pdf: PDFDocumentProxy, number: number): Promise<PdfPage | null> {
  resetPageCounts();
  try {
    const page = await pdf.getPage(number);
    const { pieces, height } = await piecesOf(page);
    page.cleanup();
    return { number, height, lines: linesOf(pieces, number) };
  } catch (error) {
    if (error instanceof RangeError) unpacked.isOverLimit = true;
    return null;
  }
}

/** The pages that have text, and a sentence for each reason why others are missing. */
async function readPages(pdf: PDFDocumentProxy, step: Download["step"]): Promise<{ pages: PdfPage[]; cut: string[] }> {
  const pages: PdfPage[] = [];
  const missing = { heavy: [] as number[], damaged: [] as number[], empty: [] as number[] };
  let [number, lines, characters, cached] = [1, 0, 0, 0];
  for (
    ;
    number <= Math.min(pdf.numPages, MOST.pages) && lines < MOST.lines && characters < LIMITS.partBytes;
    number++
  ) {
    if (missing.heavy.length >= MOST.heavyPages) break;
    if (number % PAGES_A_STEP === 0) await step();
    const page = await readPage(pdf, number);
    if (unpacked.isOverLimit) missing.heavy.push(number);
    else if (!page?.lines.length) missing[page ? "empty" : "damaged"].push(number);
    if (page?.lines.length) pages.push(page);
    lines += page?.lines.length ?? 0;
    for (const { text } of page?.lines ?? []) characters += text.length;
    // PDF.js keeps every font and form that it has unpacked.
    cached += unpacked.page;
    if (cached < 4_000_000 && !unpacked.isOverLimit) continue;
    await pdf.cleanup();
    await step();
    cached = 0;
  }
  const { heavy, damaged, empty } = missing;
  if (pages.length === 0) {
    if (heavy.length > 0) throw new UnreadableFile("The PDF unpacks to more than can be read.");
    if (damaged.length > 0) throw new UnreadableFile("The PDF is damaged.");
    throw new UnreadableFile("The PDF has no text. It may be a scan, and Sitewalk does not read pictures.");
  }
  const cut = [
    heavy.length > 0 && `${listed(heavy)} of the PDF unpacked to more than can be read.`,
    damaged.length > 0 && `${listed(damaged)} of the PDF could not be read.`,
    // A book has a few blank pages.
    empty.length > pages.length / 4 && `${listed(empty)} of the PDF had no text, and may be scanned.`,
    number <= pdf.numPages && CUT_NOTE,
  ];
  return { pages, cut: cut.filter((note) => note !== false) };
}

type Outline = Awaited<ReturnType<PDFDocumentProxy["getOutline"]>>;

async function bookmarksOf(pdf: PDFDocumentProxy): Promise<Bookmark[]> {
  const bookmarks: Bookmark[] = [];
  async function visit(outline: Outline, level: number): Promise<void> {
    for (const { title, dest, items } of outline ?? []) {
      if (bookmarks.length >= MOST.bookmarks) return;
      const target = (typeof dest === "string" ? await pdf.getDestination(dest) : dest)?.[0];
      const index = typeof target === "number" ? target : await pdf.getPageIndex(target).catch(() => -1);
      bookmarks.push({ title, level, page: index + 1 });
      await visit(items, level + 1);
    }
  }
  // The text is worth having without them.
  await pdf
    .getOutline()
    .then((outline) => visit(outline, 1))
    .catch(() => {});
  return bookmarks;
}

/** Programs fill in the name of the source file, or a word for having no title. */
const NO_TITLE =
  /^Microsoft \w+ - |\.(docx?|pptx?|xlsx?|od[tsp]|indd|qx[dp]|pdf|dvi|tex|html?|rtf|ps)$|^\(?(untitled|anonymous|unspecified|powerpoint presentation)\b|^\W*$/i;

async function factsOf(pdf: PDFDocumentProxy): Promise<Partial<Converted>> {
  const info = (await pdf.getMetadata()).info as Record<string, unknown>;
  const text = (name: string): string => (typeof info[name] === "string" ? info[name] : "");
  return {
    title: NO_TITLE.test(text("Title")) ? undefined : text("Title"),
    description: text("Subject"),
    author: text("Author"),
    language: text("Language"),
    modified: PDFDateString.toDateObject(text("ModDate") || text("CreationDate"))?.toISOString(),
    pageCount: pdf.numPages,
  };
}

function refuse(error: Error): never {
  if (error.name === "PasswordException") throw new UnreadableFile("The PDF is locked with a password.");
  throw new UnreadableFile(unpacked.isOverLimit ? "The PDF unpacks to more than can be read." : "The PDF is damaged.");
}

export const convert: Converter = async ({ body, step }) => {
  if (!new TextDecoder().decode(body.subarray(0, 1024)).includes("%PDF-")) return null;
  resetPageCounts();
  unpacked.file = 0;
  const task = getDocument({ data: body, verbosity: 0, useWorkerFetch: false, useWasm: false, useSystemFonts: true });
  try {
    const pdf = await task.promise.catch(refuse);
    const facts = await factsOf(pdf).catch(refuse);
    const { pages, cut } = await readPages(pdf, step);
    resetPageCounts();
    const bookmarks = await bookmarksOf(pdf);
    const type = bodyOf(pages);
    dropMargins(pages, type.size);
    return { ...facts, ...htmlOf(rejoined(withHeadings(blocksOf(pages, type), bookmarks, type), type)), cut };
  } finally {
    await task.destroy();
  }
};
