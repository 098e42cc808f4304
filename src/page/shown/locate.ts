import type { Attributes } from "../attributes";
import { type Position, parse } from "../parse";
import type { Range } from "./edits";

/** Where an element stands in the page. The ends are known once it is closed. */
export interface Located extends Range {
  name: string;
  attributes: Attributes;
  parent: Located | null;
  /** What lies between its tags. */
  content: Range;
}

export interface Locator {
  open?(element: Located): void;
  close?(element: Located): void;
  comment?(text: string, position: Position, parent: Located | null): void;
}

/** Parses a page and reports where each element stands. */
export function locate(html: string, locator: Locator): void {
  const position: Position = { start: 0, end: 0, isEndTag: false };
  let current: Located | null = null;
  parse(
    html,
    {
      open({ name }, attributes) {
        const { start, end } = position;
        current = { name, attributes, parent: current, start, end, content: { start: end, end } };
        locator.open?.(current);
      },
      ignoresText: true,
      text() {},
      comment: (text) => locator.comment?.(text, position, current),
      close() {
        const element = current!;
        element.content.end = Math.max(element.content.start, position.start);
        element.end = position.isEndTag ? html.indexOf(">", position.end) + 1 || html.length : element.content.end;
        current = element.parent;
        locator.close?.(element);
      },
    },
    position,
  );
}
