import { Readability } from "@mozilla/readability";
import { Defuddle } from "defuddle/node";
import { parseHTML } from "linkedom";
import Turndown from "turndown";
import { gfm } from "turndown-plugin-gfm";

// Set up to keep as much structure as they can: classes name the language of code, and the plugin writes tables and tasks.
const turndown = new Turndown({ codeBlockStyle: "fenced", headingStyle: "atx" }).use(gfm);

/** The other extractors, each from a page's HTML to markdown. */
export const PEERS = {
  defuddle: async (html, url) =>
    (await Defuddle(parseHTML(html).document, url, { markdown: true, useAsync: false })).content,
  Readability: (html) =>
    turndown.turndown(new Readability(parseHTML(html).document, { keepClasses: true }).parse()?.content ?? ""),
};
