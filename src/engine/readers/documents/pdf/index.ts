import { getDocument } from "unpdf/pdfjs";
import { UnreadableFile } from "../../reader";
import type { Converter } from "../converter";
import { blocksOf, bodyOf, rejoined } from "./blocks";
import { bookmarksOf, factsOf } from "./facts";
import { withHeadings } from "./headings";
import { htmlOf } from "./html";
import { dropMargins } from "./margins";
import { DAMAGED, readPages, TOO_HEAVY } from "./pages";
import { resetPageCounts, unpacked } from "./unpacking";

function refuse(error: Error): never {
  if (error.name === "PasswordException") throw new UnreadableFile("The PDF is locked with a password.");
  throw new UnreadableFile(unpacked.isOverLimit ? TOO_HEAVY : DAMAGED);
}

export const convert: Converter = async ({ body, step }) => {
  if (!new TextDecoder().decode(body.subarray(0, 1024)).includes("%PDF-")) return null;
  resetPageCounts();
  unpacked.file = 0;
  // PDF.js asks this for the fonts and encoding tables that a file leaves out. The Worker has none of them.
  const asked = new Set<string>();
  class BinaryDataFactory {
    fetch({ kind }: { kind: string }): Promise<never> {
      asked.add(kind);
      return Promise.reject(new Error("Not available"));
    }
  }
  const task = getDocument({
    data: body,
    verbosity: 0,
    useWorkerFetch: false,
    useWasm: false,
    useSystemFonts: true,
    BinaryDataFactory,
  });
  try {
    const pdf = await task.promise.catch(refuse);
    const facts = await factsOf(pdf).catch(refuse);
    const { pages, cut } = await readPages(pdf, step, asked);
    resetPageCounts();
    const bookmarks = await bookmarksOf(pdf);
    const type = bodyOf(pages);
    dropMargins(pages, type.size);
    await step();
    const blocks = rejoined(withHeadings(blocksOf(pages, type), bookmarks, type), type);
    await step();
    return { ...facts, ...htmlOf(blocks), cut };
  } finally {
    await task.destroy();
  }
};
