import type { ExportPage } from "../../tables/pages";
import { hostOf, originOf } from "../../web/url";
import { clip, oneLine, readable } from "../escape";

export type TreePage = Pick<
  ExportPage,
  "url" | "title" | "h1" | "internalLinkCount" | "externalLinkCount" | "imageCount"
>;

export interface TreeNode {
  /** Unique in its tree, and the same when the tree is built again. */
  id: string;
  /** The last part of its path, as people read it. */
  name: string;
  path: string;
  level: number;
  /** Null for a folder that is not a page itself. */
  page: { url: string; path: string; title: string; h1: string; links: number; images: number } | null;
  children: Map<string, TreeNode>;
  /** The pages here and below, the omitted ones included. */
  pages: number;
  /** Pages below that have no node, because the tree was full. */
  omitted: number;
}

/** On a site with at most this many pages, every page gets a node. */
export const WHOLE_TREE_PAGES = 2000;
export const MOST_LEVELS = 12;
const MOST_CHILDREN = 48;

function segmentsOf(url: string, origin: string): string[] {
  const [, path = "", query] = /^([^?]*)(\?.*)?/s.exec(url.slice(originOf(url).length))!;
  const segments = path
    .replace(/\/index\.(html?|php)$/, "")
    .split("/")
    .filter(Boolean);
  if (originOf(url) !== origin) segments.unshift(originOf(url));
  if (query) segments.push(query);
  if (segments.length > MOST_LEVELS) segments.push(segments.splice(MOST_LEVELS - 1).join("/"));
  return segments;
}

function newNode(id: string, name: string, path: string, level: number): TreeNode {
  return { id, name, path, level, page: null, children: new Map(), pages: 0, omitted: 0 };
}

function addChild(parent: TreeNode, segment: string): TreeNode {
  const name = oneLine(readable(segment));
  const joint = parent.path.endsWith("/") || name.startsWith("?") ? "" : "/";
  const path = parent.level === 0 && name.includes("://") ? name : parent.path + joint + name;
  const child = newNode(`${parent.id}/${segment}`, name, path, parent.level + 1);
  parent.children.set(segment, child);
  return child;
}

function place(node: TreeNode, page: TreePage, origin: string): void {
  node.page = {
    url: page.url,
    path: oneLine(readable(originOf(page.url) === origin ? page.url.slice(origin.length) : page.url)),
    title: clip(oneLine(page.title ?? ""), 200),
    h1: clip(oneLine(page.h1 ?? ""), 200),
    links: page.internalLinkCount + page.externalLinkCount,
    images: page.imageCount,
  };
}

/** Builds the tree by path segment. On a large site only the first pages get nodes. Folders count the others. */
export async function buildTree(
  batches: AsyncIterable<TreePage[]> | Iterable<TreePage[]>,
  { startUrl, totalPages }: { startUrl: string; totalPages: number },
): Promise<TreeNode> {
  const root = newNode("", hostOf(startUrl), "/", 0);
  const origin = originOf(startUrl);
  let nodes = 1;
  // Some nodes are kept free for folders and upper levels, so that a section found late is still drawn.
  const hasRoom = (parent: TreeNode, isFolder: boolean): boolean =>
    totalPages <= WHOLE_TREE_PAGES ||
    (parent.children.size < MOST_CHILDREN * (isFolder ? 2 : 1) * (parent.level ? 1 : 2) &&
      nodes < WHOLE_TREE_PAGES * (parent.level === 0 ? 1.5 : parent.level === 1 && isFolder ? 1.25 : 1));

  function add(page: TreePage): void {
    const segments = segmentsOf(page.url, origin);
    let node = root;
    for (let at = 0; ; at++) {
      node.pages++;
      if (at >= segments.length && !node.page) break;
      // Two pages can share a path, as /a and /a/ do; the second becomes a child of the first.
      const segment = segments[at] ?? `#${node.pages}`;
      let child = node.children.get(segment);
      if (!child && !hasRoom(node, at < segments.length - 1 || page.url.endsWith("/"))) {
        node.omitted++;
        return;
      }
      if (!child) nodes++;
      child ??= addChild(node, segment);
      node = child;
    }
    place(node, page, origin);
  }

  for await (const batch of batches) batch.forEach(add);
  return root;
}

/** Drops the nodes below a level, and counts their pages as omitted. */
export function cutBelow(node: TreeNode, level: number): void {
  if (node.level < level) {
    for (const child of node.children.values()) cutBelow(child, level);
    return;
  }
  node.children.clear();
  node.omitted = node.pages - (node.page ? 1 : 0);
}
