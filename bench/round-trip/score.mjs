// Compares an extractor's markdown with the source, block by block. Where markdown has several usual ways to write a
// thing, such as a formula or a callout, each of them counts.
import katex from "katex";
import { parse, textOf } from "./markdown.mjs";

const tidy = (text) =>
  text
    .replace(/[‘’]/g, "'")
    .replace(/[“”]/g, '"')
    .replace(/[\s\u200b]+/g, " ")
    .trim();

/** A formula's signs and layout, so that `x_i` equals `x_{i}` and `\le` equals `\leq`. */
function formula(tex) {
  const mathml = katex.renderToString(tex.replace(/^`+|`+$/g, ""), {
    output: "mathml",
    throwOnError: false,
    strict: false,
  });
  return mathml
    .replace(/<annotation.*<\/annotation>/s, "")
    .replace(/<\/?(?!mfrac|msqrt|mroot|msub|msup|munder|mover|mtable|mtr|mtd)\w+[^>]*>|[\s\u2061-\u2064]/g, "");
}

function inlineHtml(html) {
  return { "<sub>": "_", "<sup>": "^" }[html] ?? /aria-label="(.*?)"/.exec(html)?.[1] ?? "";
}

/** Inline content with its marks, in one spelling. A footnote's mark is known by the text of its note. */
function inline(node, notes) {
  const inner = () => node.children.map((child) => inline(child, notes)).join("");
  if (node.type === "text") return node.value;
  if (node.type === "html") return inlineHtml(node.value);
  if (node.type === "break") return "\n";
  if (node.type === "inlineCode") return `‹code ${node.value}›`;
  if (node.type === "inlineMath") return `‹math ${formula(node.value)}›`;
  if (node.type === "image") return `‹image ${node.alt} ${node.url}›`;
  if (node.type === "link") return `‹link ${inner()} ${node.url}›`;
  if (node.type === "footnoteReference") return `‹note ${notes.get(node.identifier)}›`;
  if (["strong", "emphasis", "delete"].includes(node.type)) return `‹${node.type} ${inner()}›`;
  return node.children ? inner() : "";
}

/** The leaves of a tree. `path` names the lists, quotes and notes around each. */
export function blocksOf(tree) {
  const definitions = tree.children.filter(({ type }) => type === "footnoteDefinition");
  const notes = new Map(definitions.map((note) => [note.identifier, textOf(note).slice(0, 8)]));
  const blocks = [];
  const footnotes = [];

  function visit(node, path) {
    const add = (type, content, more) =>
      (path.startsWith("note") ? footnotes : blocks).push({ type, path, content, text: tidy(textOf(node)), ...more });
    const within = (step, children = node.children) => {
      for (const child of children) visit(child, path + step);
    };
    const content = () => tidy(inline(node, notes));
    switch (node.type) {
      case "paragraph":
        if (node.children.length === 1 && node.children[0].type === "inlineMath")
          return add("math", formula(textOf(node)));
        return add("paragraph", content());
      case "heading":
        return add(`h${node.depth}`, content());
      case "math":
        return add("math", formula(node.value));
      case "code":
        if (node.lang === "math") return add("math", formula(node.value));
        if (node.title) add("label", node.title);
        return add(
          "code",
          `${node.lang ?? ""}\n${node.value.replace(/[ \t]+$/gm, "")}`.replace(/^(text|txt|plaintext)\n/, "\n"),
        );
      case "tableRow":
        return add("row", node.children.map((cell) => tidy(inline(cell, notes))).join(" ¦ "));
      case "html":
        return add("html", node.value);
      case "frame":
        return add("frame", node.url);
      case "list":
        for (const item of node.children) {
          within(
            `${node.ordered ? "number" : "bullet"}${typeof item.checked === "boolean" ? `-${item.checked}` : ""}/`,
            item.children,
          );
        }
        return;
      case "letters":
        for (const [at, item] of node.children[0].children.entries())
          add("lettered", `${"abcdef"[at]} ${textOf(item)}`);
        return;
      case "callout":
        add("callout", `${node.kind} ${node.title ?? ""}`.trim(), { kind: node.kind, title: node.title ?? "" });
        return within("quote/");
      case "tab":
      case "details":
        add("label", node.title);
        return within(node.type === "details" ? "details/" : "");
      case "blockquote":
        return within("quote/");
      case "footnoteDefinition":
        return within("note/");
      default:
        return within("", node.children ?? []);
    }
  }

  visit(tree, "");
  // Generators move the notes to the end of the page.
  return [...blocks, ...footnotes];
}

/** A generator may have its own name for a kind. */
const KIND_NAMES = { note: /note|info/i, tip: /tip/i, warning: /warning|caution/i, danger: /danger/i };

/** Whether `found` is the block `wanted`, with its structure. Each comes with the block after it. */
function isSame(wanted, found, wantedNext, foundNext) {
  switch (wanted.type) {
    case "label":
      // In any style, but just before what it names. Some generators draw a folding box as a callout.
      return (
        found.text.replace(/^(\[!\w+\]-?|Note:|Info:) /, "") === wanted.content && foundNext?.text === wantedNext.text
      );
    case "callout":
      return (
        found.path === `${wanted.path}quote/` &&
        KIND_NAMES[wanted.kind].test(found.text) &&
        found.text.includes(wanted.title)
      );
    case "lettered":
      return found.text.replace(/^\(?([a-z])[.)]/, "$1") === wanted.content;
    case "frame":
      return found.content.includes(wanted.content);
    default:
      return (
        found.type === wanted.type &&
        found.content === wanted.content &&
        ["", "quote/"].some((step) => wanted.path.replace("details/", step) === found.path)
      );
  }
}

/** The source's blocks that the markdown lacks, and its blocks that are not the source's, by longest common subsequence. */
export function compare(tree, markdown) {
  const wanted = blocksOf(tree);
  // GitHub's and Obsidian's callouts have their first paragraph straight under the line `[!kind]`.
  const spaced = markdown.replace(/^( *> )\\?\[!(\w+)\\?\](.*)$/gm, "$1[!$2]$3\n$1");
  // Extractors differ in whether the page's title is a part of its text, so it is not scored.
  const found = blocksOf(parse(spaced)).filter(({ type }) => type !== "h1");
  const longest = Array.from({ length: wanted.length + 1 }, () => new Uint16Array(found.length + 1));
  const matches = (a, b) => isSame(wanted[a], found[b], wanted[a + 1], found[b + 1]);
  for (let a = wanted.length - 1; a >= 0; a--) {
    for (let b = found.length - 1; b >= 0; b--) {
      longest[a][b] = Math.max(longest[a + 1][b], longest[a][b + 1], matches(a, b) ? longest[a + 1][b + 1] + 1 : 0);
    }
  }
  const [lost, extra] = [[], []];
  for (let a = 0, b = 0; a < wanted.length || b < found.length; ) {
    if (a < wanted.length && b < found.length && matches(a, b)) [a, b] = [a + 1, b + 1];
    else if (b === found.length || (a < wanted.length && longest[a + 1][b] >= longest[a][b + 1]))
      lost.push(wanted[a++]);
    else extra.push(found[b++]);
  }
  return { blocks: wanted.length, lost, extra };
}
