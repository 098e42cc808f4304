import { escapeXml } from "../../../../export/escape";
import { Lists } from "../lists";
import type { Numbering } from "./numbering";
import type { Attributes, Visitor } from "./parts";
import { applyProperty, type Format, type Styles } from "./styles";

interface Run {
  text: string;
  /** The elements around it, such as `b` and `code`. */
  tags: string;
  href?: string;
  /** The id of the note that it refers to. */
  note?: string;
}

interface Paragraph {
  format: Format;
  runs: Run[];
}

export interface Context {
  styles: Styles;
  numbering: Numbering;
  /** The numbers of the footnotes and endnotes, in the order of their references. */
  notes: Map<string, number>;
}

/** After this many changes of style, the rest of a paragraph keeps the last one. */
const MOST_RUNS = 5000;

const CHARACTERS = new Map([
  ["tab", "\t"],
  ["br", "\n"],
  ["cr", "\n"],
  ["noBreakHyphen", "-"],
]);

const tagsOf = ({ isBold, isItalic, isStruck, raised, isMono }: Format): string =>
  [isBold && "b", isItalic && "i", isStruck && "del", /^su[bp]/.exec(raised ?? "")?.[0], isMono && "code"]
    .filter(Boolean)
    .join(" ");

const linkOfField = (instruction: string): string | undefined => /^\s*HYPERLINK\s+"([^"]+)"/.exec(instruction)?.[1];

function runHtml({ text, tags, href, note }: Run): string {
  if (note) return `<sup><a role="doc-noteref" href="#note-${note}">${note}</a></sup>`;
  let html = escapeXml(text).replaceAll("\n", "<br>");
  for (const tag of tags ? tags.split(" ").reverse() : []) html = `<${tag}>${html}</${tag}>`;
  return href ? `<a href="${escapeXml(href)}">${html}</a>` : html;
}

/** Writes the text of a document, or of its notes, as HTML. */
export class BodyWriter implements Visitor {
  html = "";
  private readonly lists = new Lists();
  /** A text box puts paragraphs inside a paragraph. */
  private readonly paragraphs: Paragraph[] = [];
  private run: Format = {};
  private href: string | undefined;
  private instruction = "";
  private code: string[] = [];
  private isFirstRow = false;
  /** The start of a cell, until its width is known. */
  private cell: { span: number } | null = null;

  constructor(
    private readonly context: Context,
    /** The targets of links, by id. */
    private readonly targets: Map<string | undefined, string>,
  ) {}

  /** Writes markup that ends any list or code. */
  write(html: string): void {
    this.flush();
    this.html += this.lists.close() + html;
  }

  private flush(): void {
    if (this.cell) this.html += `<${this.isFirstRow ? "th" : "td"} colspan="${this.cell.span}">`;
    if (this.code.length > 0) this.html += `${this.lists.close()}<pre>${escapeXml(this.code.join("\n"))}</pre>`;
    [this.cell, this.code] = [null, []];
  }

  private add(text: string): void {
    const paragraph = this.paragraphs.at(-1);
    if (!paragraph) return;
    const { styles } = this.context;
    const format = { isMono: styles.resolve(paragraph.format).isMono, ...styles.resolve(this.run) };
    const [last, tags] = [paragraph.runs.at(-1), tagsOf(format)];
    if (format.isHidden) return;
    const isSame = last?.tags === tags && last.href === this.href && !last.note;
    if (isSame || paragraph.runs.length >= MOST_RUNS) last!.text += text;
    else paragraph.runs.push({ text, tags, href: this.href });
  }

  private endParagraph({ format, runs }: Paragraph): void {
    const { outline = 9, list, listLevel, isMono } = this.context.styles.resolve(format);
    const item = this.context.numbering.next(list, listLevel);
    const shown = runs.filter(({ text }) => text.trim() !== "");
    const isCode = shown.length > 0 ? shown.every(({ tags }) => tags.endsWith("code")) : isMono;
    if (isCode && !item && outline > 8) return void this.code.push(runs.map(({ text }) => text).join(""));
    if (shown.length === 0) return;
    const html = runs.map(runHtml).join("");
    const label = item?.label ? `${escapeXml(item.label)} ` : "";
    const tag = outline < 9 ? `h${Math.min(outline + 1, 6)}` : "p";
    // Markdown has no list that counts "4.2" or "(b)", so such an item is a paragraph with its label.
    if (!item || tag !== "p" || !/^(\d+[.)])?$/.test(item.label)) this.write(`<${tag}>${label}${html}</${tag}>`);
    else {
      this.flush();
      this.html += this.lists.item(item.level, item.number) + html;
    }
  }

  private openInRun(name: string, attributes: Attributes): void {
    if (CHARACTERS.has(name)) this.add(attributes.type === "page" ? " " : CHARACTERS.get(name)!);
    else if (name === "fldChar") {
      if (attributes.fldCharType === "separate") this.href ??= linkOfField(this.instruction);
      else if (linkOfField(this.instruction)) this.href = undefined;
      if (attributes.fldCharType !== "separate") this.instruction = "";
    } else if (name === "footnoteReference" || name === "endnoteReference") {
      const { notes } = this.context;
      const note = String(notes.size + 1);
      notes.set(`${name.replace("Reference", "")} ${attributes.id}`, notes.size + 1);
      this.paragraphs.at(-1)?.runs.push({ text: note, tags: "", note });
    }
  }

  open(name: string, attributes: Attributes, parent: string | undefined): void {
    const paragraph = this.paragraphs.at(-1);
    if (parent === "rPr") applyProperty(this.run, name, attributes);
    else if (paragraph && (parent === "pPr" || parent === "numPr")) applyProperty(paragraph.format, name, attributes);
    else if (parent === "r") this.openInRun(name, attributes);
    else if (name === "r") this.run = {};
    else if (name === "p") this.paragraphs.push({ format: {}, runs: [] });
    else if (name === "hyperlink") this.href = this.targets.get(attributes.id);
    else if (name === "fldSimple") this.href ??= linkOfField(attributes.instr ?? "");
    else if (name === "gridSpan" && this.cell) this.cell.span = Number(attributes.val) || 1;
    else if (name === "tc") this.cell = { span: 1 };
    else if (name === "tr") this.write("<tr>");
    else if (name === "tbl") {
      this.write("<table>");
      this.isFirstRow = true;
    }
  }

  text(text: string, parent: string | undefined): void {
    if (parent === "t") this.add(text);
    else if (parent === "instrText") this.instruction += text;
  }

  close(name: string): void {
    if (name === "p") this.endParagraph(this.paragraphs.pop()!);
    else if (name === "hyperlink" || name === "fldSimple") this.href = undefined;
    else if (name === "tc" || name === "body") this.write("");
    else if (name === "tr") this.isFirstRow = false;
    else if (name === "tbl") this.write("</table>");
  }
}
