import { LIMITS } from "../../../../model/limits";
import { UnreadableFile } from "../../reader";
import { type Converted, type Converter, CUT_NOTE } from "../converter";
import { BodyWriter, type Context } from "./body";
import { Numbering } from "./numbering";
import { damaged, partsOf, type Visitor, walk, walkAll } from "./parts";
import { Styles } from "./styles";

/** HTML for more text than this would not be stored. */
const MOST_HTML = 2 * LIMITS.partBytes;

function targetsOf(part: Uint8Array | undefined): Map<string | undefined, string> {
  const targets = new Map<string | undefined, string>();
  walkAll(part, {
    open(_, { Id, Target, Type }) {
      if (Target && Type?.endsWith("/hyperlink") && targets.size < LIMITS.linksPerPage) targets.set(Id, Target);
    },
  });
  return targets;
}

function factsOf(part: Uint8Array | undefined): Partial<Converted> {
  const facts = { title: "", description: "", creator: "", modified: "" };
  walkAll(part, {
    text(text, parent = "") {
      if (Object.hasOwn(facts, parent)) facts[parent as keyof typeof facts] += text;
    },
  });
  const { title, description, creator, modified } = facts;
  return { title, description, author: creator, modified: new Date(modified).toJSON() };
}

/** Passes the notes that the text refers to on to `writer`, each as an item with its number. */
function notesVisitor(writer: BodyWriter, { notes }: Context): Visitor {
  let number: number | undefined;
  return {
    open(name, attributes, parent) {
      if (name === "footnote" || name === "endnote") {
        number = notes.get(`${name} ${attributes.id}`);
        if (number) writer.write(`<ol role="doc-endnotes" start="${number}"><li id="note-${number}">`);
      } else if (number) writer.open(name, attributes, parent);
    },
    text: (text, parent) => number && writer.text(text, parent),
    close(name) {
      if (number && (name === "footnote" || name === "endnote")) writer.write("</li></ol>");
      else if (number) writer.close(name);
    },
  };
}

export const convert: Converter = async ({ body, step }) => {
  // Word wraps a locked file in the container of its old format.
  if (body[0] === 0xd0 && body[1] === 0xcf)
    throw new UnreadableFile("The Word file is locked with a password, or has the old format of .doc.");
  if (body[0] !== 0x50 || body[1] !== 0x4b) return null;
  const parts = partsOf(body);
  if (!parts.has("document")) throw damaged();
  const styles = new Styles(parts.get("styles"));
  const context: Context = { styles, numbering: new Numbering(parts.get("numbering")), notes: new Map() };
  const facts = { ...factsOf(parts.get("core")), language: styles.language };
  let html = "";
  for (const name of ["document", "footnotes", "endnotes"]) {
    const writer = new BodyWriter(context, targetsOf(parts.get(`${name}.rels`)));
    for (const _ of walk(parts.get(name), name === "document" ? writer : notesVisitor(writer, context))) {
      if (html.length + writer.html.length > MOST_HTML) return { ...facts, html: html + writer.html, cut: [CUT_NOTE] };
      await step();
    }
    html += writer.html;
  }
  if (html === "") throw new UnreadableFile("The Word file has no text.");
  return { ...facts, html, cut: [] };
};
