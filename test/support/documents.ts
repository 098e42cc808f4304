import { strToU8, zipSync } from "fflate";
import { concat } from "../../src/model/bytes";

/** A response that says nothing of its type, so the URL's ending decides. */
export const download = (body, headers = {}) => ({
  body,
  headers: { "content-type": "application/octet-stream", ...headers },
});

const FONTS = { plain: "Helvetica", bold: "Helvetica-Bold", mono: "Courier" };

/** Draws a line of text, whose place is measured from the top left corner of a US letter. */
export const text = (words, y, { x = 72, size = 10, font = "plain" } = {}) =>
  `BT /${font} ${size} Tf ${x} ${792 - y} Td (${words.replace(/[()\\]/g, "\\$&")}) Tj ET\n`;

/** A PDF without an index of its objects, which readers rebuild. A page is its drawing, or `{ bytes, filter }`. */
export function pdf(pages, trailer = "") {
  const fonts = Object.entries(FONTS).map(([name, font]) => `/${name}<</Type/Font/Subtype/Type1/BaseFont/${font}>>`);
  const descriptor = "/FontDescriptor<</Type/FontDescriptor/FontName/Ryumin/Flags 6>>";
  const japanese = `/Subtype/CIDFontType0/BaseFont/Ryumin${descriptor}/CIDSystemInfo<</Registry(Adobe)/Ordering(Japan1)>>`;
  fonts.push(
    `/japanese<</Type/Font/Subtype/Type0/BaseFont/Ryumin/Encoding/90ms-RKSJ-H/DescendantFonts[<<${japanese}>>]>>`,
  );
  const kids = pages.map((_, at) => `${3 + 2 * at} 0 R`).join(" ");
  const parts = [
    "%PDF-1.4\n1 0 obj<</Type/Catalog/Pages 2 0 R>>endobj\n",
    `2 0 obj<</Type/Pages/Count ${pages.length}/Kids[${kids}]/MediaBox[0 0 612 792]/Resources<</Font<<${fonts.join("")}>>>>>>endobj\n`,
    ...pages.flatMap((page, at) => {
      const { bytes = strToU8(page), filter = "" } = page;
      return [
        `${3 + 2 * at} 0 obj<</Type/Page/Parent 2 0 R/Contents ${4 + 2 * at} 0 R>>endobj\n`,
        `${4 + 2 * at} 0 obj<</Length ${bytes.length}/Filter[${filter}]>>stream\n`,
        bytes,
        "\nendstream\nendobj\n",
      ];
    }),
    `trailer<</Root 1 0 R${trailer}>>\n%%EOF`,
  ];
  return concat(parts.map((part) => (typeof part === "string" ? strToU8(part) : part)));
}

export const run = (words, format = "") => `<w:r><w:rPr>${format}</w:rPr><w:t>${words}</w:t></w:r>`;
export const paragraph = (runs, format = "") => `<w:p><w:pPr>${format}</w:pPr>${runs}</w:p>`;

/** A Word file with this body, and with other parts such as `styles`. */
export function docx(body, parts = {}) {
  const all = { document: `<w:document><w:body>${body}</w:body></w:document>`, ...parts };
  return zipSync(Object.fromEntries(Object.entries(all).map(([name, xml]) => [`word/${name}.xml`, strToU8(xml)])));
}
