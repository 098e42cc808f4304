import type { TreeNode } from "./build";

export const CARD = { width: 264, height: 76 } as const;
const GAP = { level: 56, card: 10, panel: 10 } as const;
const MOST_COLUMNS = 6;

export interface Box {
  x: number;
  y: number;
  width: number;
  height: number;
}

export interface Card extends Box {
  node: TreeNode;
  /** `omitted` stands for the rest of the pages below `node`, which the tree had no room for. */
  kind: "open" | "folded" | "omitted";
}

export interface TreeLayout {
  width: number;
  height: number;
  cards: Card[];
  /** The background of a folder's pages, when they are set in columns. */
  panels: Box[];
  /** The lines from a parent's card to a child's card, or to a panel. */
  edges: { from: Box; to: Box }[];
}

const isLeaf = (node: TreeNode): boolean => !node.children.size;
const natural = (name: string): string => name.toLowerCase().replace(/\d+/g, (digits) => digits.padStart(12, "0"));

function sorted(nodes: Iterable<TreeNode>): TreeNode[] {
  return [...nodes]
    .map((node) => ({ node, key: natural(node.name) }))
    .sort((a, b) => (a.key < b.key ? -1 : Number(a.key > b.key)))
    .map(({ node }) => node);
}

/**
 * Lays the tree out from left to right. A parent is at the height of its first child, so the root is at the top left,
 * where a viewer opens. Pages without children are set in columns, because a folder of 1,000 pages would otherwise be
 * one strip of 86,000 pixels. `folded` holds the ids of the nodes whose children are hidden.
 */
export function layoutTree(root: TreeNode, folded: ReadonlySet<string> = new Set()): TreeLayout {
  const layout: TreeLayout = { width: 0, height: 0, cards: [], panels: [], edges: [] };
  const cover = <T extends Box>(box: T): T => {
    layout.width = Math.max(layout.width, box.x + box.width);
    layout.height = Math.max(layout.height, box.y + box.height);
    return box;
  };
  const addCard = (node: TreeNode, kind: Card["kind"], x: number, y: number): Card => {
    layout.cards.push(cover({ node, kind, x, y, ...CARD }));
    return layout.cards.at(-1)!;
  };
  const nextRow = (): number => layout.height + GAP.card;

  function addLeaves(from: Card, leaves: Pick<Card, "node" | "kind">[], x: number, y: number): void {
    const columns = leaves.length <= 3 ? 1 : Math.min(MOST_COLUMNS, Math.ceil(Math.sqrt(leaves.length)));
    const inset = columns > 1 ? GAP.panel : 0;
    const [across, down] = [CARD.width + GAP.card, CARD.height + GAP.card];
    const cards = leaves.map(({ node, kind }, at) =>
      addCard(node, kind, x + inset + (at % columns) * across, y + inset + Math.floor(at / columns) * down),
    );
    if (columns === 1) {
      layout.edges.push(...cards.map((to) => ({ from, to })));
      return;
    }
    const width = columns * across - GAP.card + 2 * inset;
    const panel = cover({ x, y, width, height: cards.at(-1)!.y + CARD.height + inset - y });
    layout.panels.push(panel);
    layout.edges.push({ from, to: panel });
  }

  function add(node: TreeNode, x: number, y: number): Card {
    const card = addCard(node, folded.has(node.id) && !isLeaf(node) ? "folded" : "open", x, y);
    if (card.kind === "folded") return card;
    const children = sorted(node.children.values());
    const branches = children.filter((child) => !isLeaf(child));
    const leaves = children.filter(isLeaf).map((leaf): Pick<Card, "node" | "kind"> => ({ node: leaf, kind: "open" }));
    if (node.omitted && children.length) leaves.push({ node, kind: "omitted" });
    const childX = x + CARD.width + GAP.level;
    if (leaves.length) addLeaves(card, leaves, childX, y);
    branches.forEach((branch, at) => {
      layout.edges.push({ from: card, to: add(branch, childX, at || leaves.length ? nextRow() : y) });
    });
    return card;
  }

  add(root, 0, 0);
  return layout;
}
