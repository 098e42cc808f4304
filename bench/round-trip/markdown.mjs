// Reads the benchmark's source pages, and writes them in each generator's own dialect.
import { readdirSync, readFileSync } from "node:fs";
import remarkDirective from "remark-directive";
import remarkGfm from "remark-gfm";
import remarkMath from "remark-math";
import remarkParse from "remark-parse";
import remarkStringify from "remark-stringify";
import { unified } from "unified";

const SOURCE = new URL("source/", import.meta.url);
const CALLOUTS = ["note", "tip", "warning", "danger"];

const gfm = unified().use(remarkParse).use(remarkGfm, { tablePipeAlign: false }).use(remarkMath);
const withDirectives = gfm().use(remarkDirective);
const writer = gfm().use(remarkStringify, { bullet: "-" });

export const parse = (markdown) => gfm.parse(markdown);
export const textOf = (node) => node.value ?? node.children?.map(textOf).join("") ?? "";

/** Gives directives and code the fields that the rest reads, and leaves out the features in `lacks`. */
function prepare(node, lacks) {
  if (node.type === "code") {
    const title = lacks.includes("code titles") ? undefined : /title="(.*?)"/.exec(node.meta)?.[1];
    return { ...node, title, lines: /\blines\b/.test(node.meta), changes: /of=(\w+)/.exec(node.meta)?.[1] };
  }
  const children = node.children?.flatMap((child) => prepare(child, lacks));
  if (!node.type.endsWith("Directive")) return { ...node, children };
  if (node.name === "frame") return { type: "frame", title: textOf(node), url: node.attributes.src };
  const isCallout = CALLOUTS.includes(node.name);
  const feature = isCallout ? "callouts" : node.name === "tabs" && "code" in node.attributes ? "code tabs" : node.name;
  if (lacks.includes(feature)) return [];
  // These two only mark what some generators lack.
  if (node.name === "math" || node.name === "tasks") return children;
  const title = children[0]?.data?.directiveLabel ? textOf(children.shift()) : undefined;
  return { type: isCallout ? "callout" : node.name, kind: node.name, title, children };
}

/** The source pages as syntax trees. Each ends with the same section, as the pages of a reference do. */
export function sourcePages(lacks = []) {
  const read = (file) => readFileSync(new URL(file, SOURCE), "utf8");
  return readdirSync(SOURCE)
    .filter((file) => !file.startsWith("_"))
    .map((file) => {
      const tree = prepare(withDirectives.parse(`${read(file)}\n${read("_ending.md")}`), lacks);
      return { name: file.replace(".md", ""), title: textOf(tree.children.shift()), tree };
    });
}

export const indent = (text, by = "    ") => text.replace(/^(?=.)/gm, by);

export function fence(info, code) {
  const marks = code.includes("```") ? "````" : "```";
  return `${marks}${info}\n${code}\n${marks}`;
}

/** What is raw HTML in most generators. */
const PLAIN_DIALECT = {
  code: ({ lang, value }) => fence(lang ?? "", value),
  tab: (_, body) => body,
  details: ({ title }, body) => `<details>\n<summary>${title}</summary>\n\n${body}\n\n</details>`,
  frame: ({ title, url }) => `<iframe title="${title}" src="${url}"></iframe>`,
  letters: ({ children: [list] }) =>
    `<ol type="a">\n${list.children.map((item) => `<li>${textOf(item)}</li>\n`).join("")}</ol>`,
};

/**
 * Writes a tree as markdown. `dialect` has a function by node type, which gets the node and the markdown of its
 * children, or for a list the markdown of each item.
 */
export function write(tree, dialect) {
  const writers = { ...PLAIN_DIALECT, ...dialect };
  const stringify = (nodes = []) => writer.stringify({ type: "root", children: nodes.map(convert) }).trimEnd();
  function convert(node) {
    const own = writers[node.type];
    if (!own) return { ...node, children: node.children?.map(convert) };
    const bodies =
      node.type === "list" ? node.children.map((item) => stringify(item.children)) : stringify(node.children);
    return { type: "html", value: own(node, bodies) };
  }
  return `${stringify(tree.children)}\n`;
}
