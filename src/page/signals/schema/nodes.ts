// Structured data as nodes in the form of JSON-LD, whichever syntax the page used.
import type { Marks } from "../marks";

export type Node = Record<string, unknown>;

export const MOST_NODES = 2000;

export const isNode = (value: unknown): value is Node =>
  typeof value === "object" && value !== null && !Array.isArray(value);
export const list = (value: unknown): unknown[] => (Array.isArray(value) ? value : value == null ? [] : [value]);
export const typesOf = (node: Node): string[] =>
  list(node["@type"])
    .slice(0, 10)
    .flatMap((type) => (typeof type === "string" ? type.slice(0, 100).replace(/.*[/:#]/, "") : []));
export const isSet = (value: unknown): boolean => list(value).some((item) => item !== "" && item !== null);

/** The things that a block describes, out of their arrays and graphs. */
export function itemsOf(block: unknown, hasContext: boolean, marks: Marks, depth = 0): Node[] {
  if (depth > 4) return [];
  if (Array.isArray(block))
    return block.slice(0, MOST_NODES).flatMap((item) => itemsOf(item, hasContext, marks, depth + 1));
  if (!isNode(block) || Object.keys(block).length === 0) return [];
  const inContext = hasContext || "@context" in block;
  const inner = itemsOf(block["@graph"], inContext, marks, depth + 1);
  if (!block["@type"] && "@graph" in block) return inner;
  if (!block["@type"] && !block["@id"] && !block.type)
    marks.add("schemaUntyped", `no @type: ${Object.keys(block).join(", ")}`);
  else if (!inContext) marks.add("schemaUntyped", `${typesOf(block)[0] ?? "an item"} has no @context`);
  return [block, ...inner];
}

/** A microdata item as a node. An item of another vocabulary than schema.org gets no type, and so is not checked. */
export function nodeOfMicrodata(item: unknown): Node {
  const { type, properties } = item as { type: string[]; properties: Record<string, unknown[]> };
  const node: Node = { "@type": type.filter((name) => name.includes("schema.org/")) };
  for (const [name, values] of Object.entries(properties))
    node[name] = values.map((value) => (isNode(value) ? nodeOfMicrodata(value) : value));
  return node;
}
