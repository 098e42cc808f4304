import { escapeText } from "entities/escape";
import { Tokenizer } from "htmlparser2";
import { TAGS, VOID } from "../elements";

const CDATA_START = "<![CDATA[";

/** Spells out what only XML means: `<script/>` is an empty element, and a CDATA section is text. */
export function xhtmlAsHtml(xhtml: string): string {
  let out = "";
  let pieces: string[] = [];
  let copied = 0;
  let name = "";
  const replace = (start: number, end: number, markup: string): void => {
    pieces.push(xhtml.slice(copied, start), markup);
    copied = end;
    // Millions of small strings would take many times the page's memory.
    if (pieces.length < 10_000) return;
    out += pieces.join("");
    pieces = [];
  };
  const ignore = (): void => {};
  const tokenizer = new Tokenizer(
    { xmlMode: true, decodeEntities: false },
    {
      onopentagname(start, end) {
        name = xhtml.slice(start, end);
      },
      onselfclosingtag(last) {
        const isVoid = (TAGS.get(name)?.flags ?? 0) & VOID;
        if (!isVoid) replace(xhtml.lastIndexOf("/", last), last + 1, `></${name}>`);
        name = "";
      },
      onclosetag() {
        name = "";
      },
      oncdata(start, last, endOffset) {
        const text = xhtml.slice(start, last - endOffset);
        replace(start - CDATA_START.length, last + 1, name === "script" || name === "style" ? text : escapeText(text));
      },
      onattribdata: ignore,
      onattribentity: ignore,
      onattribend: ignore,
      onattribname: ignore,
      oncomment: ignore,
      ondeclaration: ignore,
      onend: ignore,
      onopentagend: ignore,
      onprocessinginstruction: ignore,
      ontext: ignore,
      ontextentity: ignore,
    },
  );
  tokenizer.write(xhtml);
  tokenizer.end();
  return out + pieces.join("") + xhtml.slice(copied);
}
