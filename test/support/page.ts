import { expect } from "vitest";
import type { ReadOptions } from "../../src/model/page";
import { readPage } from "../../src/page/read";

export const S = "https://site.test";

export const read = (html: string, path = "/d/page", options?: ReadOptions) =>
  readPage({ url: S + path, contentType: "text/html", body: new TextEncoder().encode(html) }, options);

export const markdown = async (html: string, options?: ReadOptions) =>
  (await read(html, "/d/page", options)).content.blocks.join("\n\n");

const SUBJECTS = ["The harbour board", "A local pilot", "The night ferry", "Each fishing crew", "The old lighthouse"];
const DEEDS = [
  "waited for the spring tide",
  "reported thick fog",
  "changed its timetable",
  "asked for a deeper channel",
];

/** A paragraph of plain prose that differs for each number. */
export const prose = (number: number) =>
  [0, 1, 2]
    .map(
      (step) =>
        `${SUBJECTS[(number + step) % 5]} ${DEEDS[(number * 3 + step) % 4]} in ${1900 + number * 3 + step}, and the town took note.`,
    )
    .join(" ");

export const times = (count: number, make: (at: number) => string) =>
  Array.from({ length: count }, (_, at) => make(at)).join("");
export const paragraphs = (from: number, count: number) => times(count, (at) => `<p>${prose(from + at)}</p>`);

/** The text of a page that is built from templates, so that the model has to judge it. */
export async function judged(html: string, type: string) {
  const { content } = await read(`<title>Harbour | Quay</title><meta property=og:type content=${type}>
    <div class=top><div class=menu><ul>${times(12, (at) => `<li><a href=/${at}>Menu ${at}</a>`)}</ul></div></div>
    ${times(9, (at) => `<div class=layer${at}>`)}${html}${"</div>".repeat(9)}
    <div class=footer><p>© Quay. All rights reserved.</p></div>`);
  expect(content.method).toBe("model");
  return content.blocks.join("\n\n");
}
