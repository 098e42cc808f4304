/** A part of the page, from `start` up to `end`. */
export interface Range {
  start: number;
  end: number;
}

/** Replaces a range by new markup and by other ranges of the page. */
export interface Edit extends Range {
  parts: (string | Range)[];
}

/** A page is rewritten in at most this many places, which bounds the memory for it. */
export const MOST_EDITS = 20_000;
/** Ranges that were moved into moved ranges more often than this are copied without further edits. */
const MOST_MOVES = 200;

/** Applies the edits, also those inside a range that another edit moves. Each edit is applied at most once. */
export function applyEdits(html: string, edits: Edit[]): string {
  const sorted = edits.toSorted((a, b) => a.start - b.start);
  const applied = new Set<Edit>();

  function firstFrom(position: number): number {
    let [low, high] = [0, sorted.length];
    while (low < high) {
      const middle = (low + high) >> 1;
      if (sorted[middle]!.start < position) low = middle + 1;
      else high = middle;
    }
    return low;
  }

  function render({ start, end }: Range, moves: number): string {
    let out = "";
    let at = start;
    for (let index = firstFrom(start); moves < MOST_MOVES && index < sorted.length; index++) {
      const edit = sorted[index]!;
      if (edit.start > end) break;
      if (edit.end > end || applied.has(edit)) continue;
      applied.add(edit);
      out += html.slice(at, edit.start);
      for (const part of edit.parts) out += typeof part === "string" ? part : render(part, moves + 1);
      at = edit.end;
      index = Math.max(index, firstFrom(at) - 1);
    }
    return out + html.slice(at, end);
  }

  return edits.length === 0 ? html : render({ start: 0, end: html.length }, 0);
}
