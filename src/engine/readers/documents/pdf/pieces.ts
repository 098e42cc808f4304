// Gets a page's text from PDF.js, upright and with its links.
import { type PDFPageProxy, Util } from "unpdf/pdfjs";
import { commonest, type Piece } from "./lines";
import { rolesOf } from "./tags";

type TextContent = Awaited<ReturnType<PDFPageProxy["getTextContent"]>>;
/** `mark` is the id by which the tags refer to it. */
type Item = Extract<TextContent["items"][number], { str: string }> & { mark?: string };

/** A dense page has a few thousand. */
const MOST_ITEMS = 30_000;
const MOST_LINKS = 2000;

async function textOf(page: PDFPageProxy): Promise<{ items: Item[]; styles: TextContent["styles"] }> {
  const [items, styles]: [Item[], TextContent["styles"]] = [[], {}];
  const marks: (string | undefined)[] = [];
  let count = 0;
  const stream: ReadableStream<TextContent> = page.streamTextContent({ includeMarkedContent: true });
  for await (const chunk of stream.values({ preventCancel: true })) {
    Object.assign(styles, chunk.styles);
    for (const item of chunk.items) {
      if ("str" in item) {
        // A glyph that the font does not explain comes as a control character.
        item.str = item.str.replace(/\p{Cc}/gu, "");
        if (item.str.trim() !== "") items.push(Object.assign(item, { mark: marks.at(-1) }));
      } else if (item.type === "endMarkedContent") marks.pop();
      else marks.push(item.id ?? marks.at(-1));
    }
    count += chunk.items.length;
    if (count > MOST_ITEMS) break;
  }
  if (count > MOST_ITEMS) {
    const error = new RangeError("The page has too many pieces of text");
    // PDF.js hangs if it is cancelled without an error.
    await stream.cancel(error);
    throw error;
  }
  return { items, styles };
}

interface LinkArea {
  href: string;
  left: number;
  right: number;
  top: number;
  bottom: number;
}

/** A text's width in an ordinary font, roughly and in no unit. PDF.js gives only that of a whole piece. */
const widthOf = (text: string): number =>
  2 * text.length + (text.match(/[mw\p{Lu}]/gu)?.length ?? 0) - (text.match(/[ fijlrt.,:;'’()/-]/g)?.length ?? 0) * 0.8;

/** Splits a piece into its words if a link may cover only some of them. */
function withLinks(piece: Piece, links: LinkArea[]): Piece[] {
  const middle = piece.y - 0.3 * piece.size;
  const near = links.filter(
    ({ left, right, top, bottom }) => top < middle && middle < bottom && left < piece.right && piece.x < right,
  );
  if (near.length === 0) return [piece];
  const measure = piece.isMono ? (text: string): number => text.length : widthOf;
  const scale = (piece.right - piece.x) / measure(piece.text);
  let right = piece.x;
  return piece.text.split(/(?=\s|[.,;:)](?:\s|$))/).map((text) => {
    const x = right;
    right += scale * measure(text);
    const href = near.find((link) => link.left < (x + right) / 2 && (x + right) / 2 < link.right)?.href;
    return { ...piece, text, x, right, href };
  });
}

/** The direction of an item's text in degrees, anticlockwise. */
const angleOf = ({ transform: [a, b] }: Item): number => (Math.round((Math.atan2(b, a) * 180) / Math.PI) + 360) % 360;

/** A watermark runs across the page. A scan's recognised text is only a little askew. */
const isDiagonal = (item: Item): boolean => Math.abs((angleOf(item) % 90) - 45) < 30;

/**
 * PDF.js calls a font monospaced if all its embedded glyphs have one width. That is also true of a font that is used only
 * for digits, for one symbol or for Chinese, and of the stretched one behind a scan. So its words must also have one
 * pitch, which is a typewriter's.
 */
function monoFontsOf(items: Item[], styles: TextContent["styles"]): Set<string> {
  const words = items.filter(({ str, fontName }) => styles[fontName]?.fontFamily === "monospace" && /\p{L}/u.test(str));
  const fonts = [...Map.groupBy(words, ({ fontName }) => fontName)].filter(([, own]) => {
    const pitches = own.map(({ str, width, transform: [, , c, d] }) => width / str.length / Math.hypot(c, d));
    const usual = pitches.sort((a, b) => a - b)[pitches.length >> 1]!;
    return usual < 0.7 && pitches.filter((pitch) => Math.abs(pitch - usual) < 0.01).length >= pitches.length / 2;
  });
  return new Set(fonts.map(([name]) => name));
}

export async function piecesOf(page: PDFPageProxy): Promise<{ pieces: Piece[]; height: number }> {
  const { items, styles } = await textOf(page);
  const weight = ({ str }: Item): number => str.length;
  const rotation = commonest(items, (item) => Math.round(angleOf(item) / 90) * 90, weight) ?? 0;
  const { transform, width, height } = page.getViewport({ scale: 1, rotation });
  // A page that is read from right to left is mirrored, so that the rest need not know.
  const isMirrored = commonest(items, ({ dir }) => dir, weight) === "rtl";
  const place = (x: number, y: number): [x: number, y: number] => {
    const [, , , , left, top] = Util.transform(transform, [1, 0, 0, 1, x, y]);
    return [isMirrored ? width - left : left, top];
  };

  const links = (await page.getAnnotations()).slice(0, MOST_LINKS).flatMap(({ url, unsafeUrl, rect }): LinkArea[] => {
    const [[x1, y1], [x2, y2]] = [place(rect[0], rect[1]), place(rect[2], rect[3])];
    const area = { left: Math.min(x1, x2), right: Math.max(x1, x2), top: Math.min(y1, y2), bottom: Math.max(y1, y2) };
    return url || unsafeUrl ? [{ href: url ?? unsafeUrl, ...area }] : [];
  });
  const monoFonts = monoFontsOf(items, styles);
  const roles = items.some(({ mark }) => mark)
    ? await rolesOf(page, new Set(items.map(({ mark }) => mark)))
    : undefined;
  const pieces = items
    .filter((item) => !isDiagonal(item))
    .flatMap(({ str, transform: [, , c, d, e, f], width, fontName, mark = "" }) => {
      const [start, y] = place(e, f);
      const x = isMirrored ? start - width : start;
      const size = Math.round(Math.hypot(c, d) * 10) / 10;
      const isMono = monoFonts.has(fontName);
      const role = roles?.get(mark);
      if (role === "item") roles!.delete(mark);
      return withLinks({ text: str, x, right: x + width, y, size, font: fontName, isMono, role }, links);
    });
  return { pieces, height };
}
