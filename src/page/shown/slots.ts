import { applyEdits, type Edit, MOST_EDITS, type Range } from "./edits";
import { type Located, locate } from "./locate";

/** An element with a declarative shadow root. */
interface Host {
  root: Located;
  /** The first slot of each name. The default slot's name is "". */
  slots: Map<string, Located>;
  /** The children that ask for a slot by name. */
  named: Located[];
}

/** The host's own children, grouped by the name of the slot that they ask for. */
function childrenBySlot(html: string, element: Located, { root, named }: Host): Map<string, Range[]> {
  const children = new Map<string, Range[]>();
  const add = (name: string, start: number, end: number): void => {
    if (start >= end) return;
    if (!children.has(name)) children.set(name, []);
    children.get(name)!.push({ start, end });
  };
  let at = root.end;
  for (const child of named) {
    add("", at, child.start);
    add(child.attributes.get("slot")!, child.start, child.end);
    at = child.end;
  }
  add("", at, element.content.end);
  if (children.get("")?.every(({ start, end }) => html.slice(start, end).trim() === "")) children.delete("");
  return children;
}

/** Moves the children of each shadow host into the slots that show them, in place of the slots' fallback text. */
export function fillSlots(html: string): string {
  if (!html.includes("shadowrootmode") || !html.includes("<slot")) return html;
  const hosts = new Map<Located | null, Host>();
  const openRoots: Host[] = [];
  const edits: Edit[] = [];
  let noted = 0;
  locate(html, {
    open(element) {
      const { name, attributes, parent } = element;
      const isWanted = name === "slot" || name === "template" || attributes.has("slot");
      if (!isWanted || ++noted > MOST_EDITS) return;
      if (name === "slot") {
        const slots = openRoots.at(-1)?.slots;
        const slotName = attributes.get("name") ?? "";
        if (slots && !slots.has(slotName)) slots.set(slotName, element);
      }
      if (attributes.get("slot")) hosts.get(parent)?.named.push(element);
      if (name !== "template" || !attributes.has("shadowrootmode") || hosts.has(parent)) return;
      const host: Host = { root: element, slots: new Map(), named: [] };
      hosts.set(parent, host);
      openRoots.push(host);
    },
    close(element) {
      if (openRoots.at(-1)?.root === element) openRoots.pop();
      const host = hosts.get(element);
      if (!host) return;
      hosts.delete(element);
      // Children with no slot stay where they are, since a script may add their slot.
      const staying: Range[] = [];
      for (const [name, children] of childrenBySlot(html, element, host)) {
        const slot = host.slots.get(name);
        if (slot) edits.push({ ...slot.content, parts: children });
        else for (const child of children) staying.push(child);
      }
      edits.push({ start: host.root.content.end, end: element.content.end, parts: ["</template>", ...staying] });
    },
  });
  return applyEdits(html, edits);
}
