import type { PDFDocumentProxy } from "unpdf/pdfjs";
import { LIMITS } from "../../../../model/limits";
import { counted } from "../../../../model/wording";
import { type Download, UnreadableFile } from "../../reader";
import { CUT_NOTE } from "../converter";
import { linesOf, type PdfPage } from "./lines";
import { piecesOf } from "./pieces";
import { resetPageCounts, unpacked } from "./unpacking";

/** With `LIMITS.partBytes` of text, these bound the memory and the time. */
const MOST = { pages: 2000, lines: 60_000, heavyPages: 20, cachedBytes: 4_000_000 };

export const TOO_HEAVY = "The PDF unpacks to more than can be read.";
export const DAMAGED = "The PDF is damaged.";
const NO_TABLE = "The PDF has Chinese, Japanese or Korean text in an encoding that Sitewalk cannot read.";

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

/**
 * The pages that have text, and a sentence for each reason why others are missing. `asked` has the kinds of data that
 * PDF.js asked for in vain.
 */
export async function readPages(
  pdf: PDFDocumentProxy,
  step: Download["step"],
  asked: Set<string>,
): Promise<{ pages: PdfPage[]; cut: string[] }> {
  const pages: PdfPage[] = [];
  const missing = { heavy: [] as number[], damaged: [] as number[], empty: [] as number[] };
  let [number, lines, characters, cached] = [1, 0, 0, 0];
  const hasRoom = (): boolean =>
    lines < MOST.lines && characters < LIMITS.partBytes && missing.heavy.length < MOST.heavyPages;
  for (; number <= Math.min(pdf.numPages, MOST.pages) && hasRoom(); number++) {
    await step();
    const page = await readPage(pdf, number);
    if (unpacked.isOverLimit) missing.heavy.push(number);
    else if (!page?.lines.length) missing[page ? "empty" : "damaged"].push(number);
    if (page?.lines.length) pages.push(page);
    lines += page?.lines.length ?? 0;
    for (const { text } of page?.lines ?? []) characters += text.length;
    // PDF.js keeps every font and form that it has unpacked.
    cached += unpacked.page;
    if (cached < MOST.cachedBytes && !unpacked.isOverLimit) continue;
    await pdf.cleanup();
    cached = 0;
  }
  const { heavy, damaged, empty } = missing;
  const lacksTable = asked.has("cMapUrl");
  if (pages.length === 0) {
    if (lacksTable) throw new UnreadableFile(NO_TABLE);
    if (heavy.length > 0) throw new UnreadableFile(TOO_HEAVY);
    if (damaged.length > 0) throw new UnreadableFile(DAMAGED);
    throw new UnreadableFile("The PDF has no text. It may be a scan, and Sitewalk does not read pictures.");
  }
  const cut = [
    lacksTable && NO_TABLE,
    heavy.length > 0 && `${listed(heavy)} of the PDF unpacked to more than can be read.`,
    damaged.length > 0 && `${listed(damaged)} of the PDF could not be read.`,
    // A book has a few blank pages.
    empty.length > pages.length / 4 && `${listed(empty)} of the PDF had no text, and may be scanned.`,
    number <= pdf.numPages && CUT_NOTE,
  ];
  return { pages, cut: cut.filter((note) => note !== false) };
}
