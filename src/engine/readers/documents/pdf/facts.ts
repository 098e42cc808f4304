// What a PDF says about itself.
import { PDFDateString, type PDFDocumentProxy } from "unpdf/pdfjs";
import type { Converted } from "../converter";
import type { Bookmark } from "./headings";

const MOST_BOOKMARKS = 5000;

type Outline = Awaited<ReturnType<PDFDocumentProxy["getOutline"]>>;

export async function bookmarksOf(pdf: PDFDocumentProxy): Promise<Bookmark[]> {
  const bookmarks: Bookmark[] = [];
  async function visit(outline: Outline, level: number): Promise<void> {
    for (const { title, dest, items } of outline ?? []) {
      if (bookmarks.length >= MOST_BOOKMARKS) return;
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

export async function factsOf(pdf: PDFDocumentProxy): Promise<Partial<Converted>> {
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
