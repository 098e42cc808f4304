// Word, browsers and some other programs tag a PDF's text. The tags are often poor, so they only add to what the layout shows.
import type { PDFPageProxy } from "unpdf/pdfjs";

/** A heading's level, or the start of an item whose bullet is drawn and not written. */
export type Role = number | "item";

interface Node {
  role?: string;
  id?: string;
  children?: Node[];
}

const idsIn = ({ id, children = [] }: Node): string[] => (id ? [id] : children.flatMap(idsIn));

/** The roles of a page's marked pieces of text, by their ids. `written` has the ids that mark any text. */
export async function rolesOf(page: PDFPageProxy, written: Set<string | undefined>): Promise<Map<string, Role>> {
  const roles = new Map<string, Role>();
  function visit(node: Node): void {
    const level = /^H([1-6])$/.exec(node.role ?? "")?.[1];
    if (level) for (const id of idsIn(node)) roles.set(id, Number(level));
    // The rest of an item from the page before has no label.
    const start = node.role === "LI" && node.children?.[0]?.role === "Lbl" && idsIn(node).find((id) => written.has(id));
    if (start) roles.set(start, "item");
    node.children?.forEach(visit);
  }
  visit((await page.getStructTree().catch(() => null)) ?? {});
  return roles;
}
