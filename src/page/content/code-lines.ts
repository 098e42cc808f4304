import type { Attributes } from "../attributes";
import { INSERTED, STRIKE } from "./outline";

const NUMBERS = /^\s*\d[\d\s]*$/;
const GUTTER_CLASS = /(?:^|[ _-])(?:lnt?|gutter|line-?(?:no|num|number)s?)(?: |$)/i;
const ADDED = /(?:^| )ins(?: |$)|(?:diff|line)[ _-]{1,2}(?:add|added|addition|inserted)\b/;
const REMOVED = /(?:^| )del(?: |$)|(?:diff|line)[ _-]{1,2}(?:remove|removed|deletion|deleted)\b/;

/** Whether the text that starts a line of code is its number, going by the element that holds it. */
export const isLineNumber = (text: string, holder: Attributes): boolean =>
  NUMBERS.test(text) &&
  (GUTTER_CLASS.test(holder.class ?? "") ||
    holder.get("aria-hidden") === "true" ||
    /user-select: ?none/.test(holder.get("style") ?? ""));

/** Whether a text is only numbers, each one more than the last. */
export function countsUp(text: string): boolean {
  if (!/^[\d\s]+$/.test(text)) return false;
  const numbers = text.trim().split(/\s+/).map(Number);
  return numbers.every((number, at) => number === numbers[0]! + at);
}

/** The style of a line of code that a highlighter marks as added or removed, or 0. */
export function changeOf({ class: classes }: Attributes): number {
  if (classes === undefined) return 0;
  return ADDED.test(classes) ? INSERTED : REMOVED.test(classes) ? STRIKE : 0;
}
