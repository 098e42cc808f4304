import type { ExportSource } from "../../tables/source";
import { partialXmlComment } from "../partial";
import { buildTree, cutBelow, MOST_LEVELS, WHOLE_TREE_PAGES } from "../tree/build";
import { drawTree, toXml } from "../tree/draw";
import { layoutTree } from "../tree/layout";

/** In pixels. The deepest levels of a large site are left out until its picture is no taller than this. */
const TALLEST = 40_000;

export async function* write(source: ExportSource): AsyncIterable<string> {
  yield `<?xml version="1.0" encoding="UTF-8"?>\n${partialXmlComment(source.summary)}`;
  const root = await buildTree(source.pages(), source.summary);
  let layout = layoutTree(root);
  for (let level = MOST_LEVELS; level > 0 && root.pages > WHOLE_TREE_PAGES && layout.height > TALLEST; level--) {
    cutBelow(root, level);
    layout = layoutTree(root);
  }
  yield toXml(drawTree(layout, source.summary.completeness.state !== "whole"));
}
