import { counted, grouped } from "../../model/wording";
import { escapeXml } from "../escape";
import type { TreeNode } from "./build";
import { type Box, CARD, type Card, type TreeLayout } from "./layout";

/** An SVG element as data. The export serialises it, and a browser can build it without parsing any markup. */
export interface Shape {
  tag: string;
  attributes: Record<string, string | number>;
  children: (Shape | string)[];
}

const shape = (tag: string, attributes: Shape["attributes"], ...children: Shape["children"]): Shape => ({
  tag,
  attributes,
  children,
});

const LEVELS = [
  { name: "Root", line: "#dc2626", fill: "#fef2f2" },
  { name: "First level", line: "#7e22ce", fill: "#faf5ff" },
  { name: "Deeper", line: "#2563eb", fill: "#eff6ff" },
] as const;
const INK = { strong: "#111827", soft: "#4b5563", edge: "#9ca3af", panel: "#f3f4f6" } as const;
const MARGIN = { side: 24, top: 84 } as const;
const PADDING = 12;

/** Estimates a width in ems. It errs on the wide side, because there is no font to measure with. */
function widthOf(character: string): number {
  if (character >= "\u1100") return /\p{Emoji_Presentation}/u.test(character) ? 1.3 : 1;
  if (/[ijlt.,:;'|!/ ()frI-]/.test(character)) return 0.34;
  return /[mwMW@%жшщюмЖШЩЮМ]/.test(character) ? 0.95 : /\p{Lu}/u.test(character) ? 0.72 : 0.58;
}

/** Cuts text to a width in ems. A path is cut at its start, because neighbouring paths differ at their ends. */
function fit(text: string, ems: number, keep: "start" | "end" = "start"): string {
  const characters = keep === "start" ? [...text] : [...text].reverse();
  let used = 0;
  const over = characters.findIndex((character) => {
    used += widthOf(character);
    return used > ems - 1;
  });
  if (over < 0 || over === characters.length - 1) return text;
  const kept = characters.slice(0, over);
  return keep === "start" ? `${kept.join("").trimEnd()}…` : `…${kept.reverse().join("")}`;
}

const line = (y: number, text: string, attributes: Shape["attributes"] = {}): Shape =>
  shape("text", { x: PADDING, y, ...attributes }, text);

function badge({ node, kind }: Card, colour: string): Shape[] {
  if (!node.children.size && !node.omitted) return [];
  const children = `${kind === "folded" ? "▸ " : ""}${grouped(node.children.size)}${node.omitted ? "+" : ""}`;
  const label = node.children.size ? children : `${grouped(node.omitted)} folded`;
  const width = 12 + label.length * 6.2;
  const x = CARD.width - 8 - width;
  return [
    shape("rect", { x, y: CARD.height - 23, width, height: 17, rx: 8.5, fill: colour }),
    shape(
      "text",
      { x: x + width / 2, y: CARD.height - 10.5, "text-anchor": "middle", fill: "#fff", "font-weight": 600 },
      label,
    ),
  ];
}

function drawOmitted({ node, x, y }: Card): Shape {
  return shape(
    "g",
    { transform: `translate(${x} ${y})`, "data-under": node.path },
    shape("rect", { ...CARD, rx: 6, fill: "#fff", stroke: INK.soft, "stroke-dasharray": "4 3" }),
    line(34, `${counted(node.omitted, "more page")} folded`, { "font-size": 13, fill: INK.strong }),
    line(52, `under ${fit(node.path, 18, "end")}`),
  );
}

function drawCard(card: Card): Shape {
  if (card.kind === "omitted") return drawOmitted(card);
  const { page, path, name, level, pages, id } = card.node;
  const colours = LEVELS[Math.min(level, 2)]!;
  const room = CARD.width - PADDING - 4;
  const title = page ? page.title || "(no title)" : name;
  const counts = page ? `${counted(page.links, "link")} · ${counted(page.images, "image")}` : counted(pages, "page");
  return shape(
    "g",
    { transform: `translate(${card.x} ${card.y})`, "data-id": id },
    shape("title", {}, page ? `${title}\n${page.url}\nH1: ${page.h1 || "none"}` : path),
    shape("rect", { ...CARD, rx: 6, fill: page ? colours.fill : "#fff", stroke: colours.line }),
    line(19, fit(title, room / 12.5), { "font-size": 12.5, "font-weight": 600, fill: INK.strong }),
    line(35, fit(page?.path ?? path, room / 11, "end"), { fill: colours.line }),
    line(50, page ? fit(`H1: ${page.h1 || "none"}`, room / 11) : "Folder"),
    line(66, page && card.node.children.size ? `${counts} · ${counted(pages, "page")}` : counts, { "font-size": 10 }),
    ...badge(card, colours.line),
  );
}

function edge({ from, to }: { from: Box; to: Box }): string {
  const start = from.x + from.width;
  return `M${start} ${from.y + CARD.height / 2}H${(start + to.x) / 2}V${to.y + CARD.height / 2}H${to.x}`;
}

function heading(root: TreeNode, layout: TreeLayout, isPartial: boolean): Shape[] {
  const drawn = layout.cards.filter(({ kind, node }) => kind !== "omitted" && node.page).length;
  const folded = drawn < root.pages ? `: ${grouped(drawn)} drawn, ${grouped(root.pages - drawn)} folded` : "";
  const title = `${fit(root.name, 24)} · ${counted(root.pages, "page")}${isPartial ? " of a partial crawl" : ""}${folded}`;
  return [
    shape("text", { x: MARGIN.side, y: 36, "font-size": 18, "font-weight": 600, fill: INK.strong }, title),
    ...LEVELS.flatMap(({ name, line, fill }, at) => [
      shape("rect", { x: MARGIN.side + at * 96, y: 50, width: 12, height: 12, rx: 3, fill, stroke: line }),
      shape("text", { x: MARGIN.side + at * 96 + 18, y: 60 }, name),
    ]),
    shape("text", { x: MARGIN.side + 288, y: 60 }, "A badge counts a node's children."),
  ];
}

/** Draws the `svg` element, with each node's id in `data-id`. It is styled by attributes, which a strict CSP allows. */
export function drawTree(layout: TreeLayout, isPartial = false): Shape {
  const root = layout.cards[0]!.node;
  const width = Math.max(layout.width + 2 * MARGIN.side, 720);
  const height = layout.height + MARGIN.top + MARGIN.side;
  return shape(
    "svg",
    {
      xmlns: "http://www.w3.org/2000/svg",
      width,
      height,
      viewBox: `0 0 ${width} ${height}`,
      "font-family": "Helvetica, Arial, sans-serif",
      "font-size": 11,
      fill: INK.soft,
    },
    shape("title", {}, `The structure of ${root.name}`),
    shape("rect", { width, height, fill: "#fff" }),
    ...heading(root, layout, isPartial),
    {
      tag: "g",
      attributes: { transform: `translate(${MARGIN.side} ${MARGIN.top})` },
      children: [
        shape("path", { d: layout.edges.map(edge).join(""), fill: "none", stroke: INK.edge }),
        ...layout.panels.map((panel) => shape("rect", { ...panel, rx: 10, fill: INK.panel, stroke: INK.edge })),
        ...layout.cards.map(drawCard),
      ],
    },
  );
}

export function toXml(node: Shape | string): string {
  if (typeof node === "string") return escapeXml(node);
  const attributes = Object.entries(node.attributes).map(([name, value]) => ` ${name}="${escapeXml(String(value))}"`);
  const rest = node.children.length ? `>${node.children.map(toXml).join("")}</${node.tag}>` : "/>";
  return `<${node.tag}${attributes.join("")}${rest}${node.tag === "g" || node.tag === "svg" ? "\n" : ""}`;
}
