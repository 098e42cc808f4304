// Word stores no item's number, only how each list is numbered. A contract's "clause 4.2" needs it worked out.
import { walkAll } from "./parts";

interface Level {
  start: number;
  format: string;
  /** As in `%1.%2`. */
  pattern: string;
}

/** The lists that share a definition are numbered on from one another. */
interface Definition {
  levels: Level[];
  counts: number[];
}

export interface Item {
  level: number;
  /** Null for a bullet. */
  number: number | null;
  /** As it is shown, such as `4.2` or `(b)`. */
  label: string;
}

const LEVELS = 9;
const MOST_LISTS = 10_000;
const ROMAN_ONES = ["", "i", "ii", "iii", "iv", "v", "vi", "vii", "viii", "ix"];

function written(number: number, format = ""): string {
  let text = String(number);
  if (format.endsWith("Letter") && number > 0 && number <= 26) text = (number + 9).toString(36);
  if (format.endsWith("Roman") && number > 0 && number < 40) text = "x".repeat(number / 10) + ROMAN_ONES[number % 10];
  return format.startsWith("upper") ? text.toUpperCase() : text;
}

export class Numbering {
  /** `restarts` has the numbers, by level, at which the list starts again when it is first used. */
  private readonly lists = new Map<string | undefined, { definition?: Definition; restarts: Map<number, number> }>();

  constructor(part: Uint8Array | undefined) {
    const definitions = new Map<string | undefined, Definition>();
    let [levels, at]: [Level[], number] = [[], 0];
    let list: { definition?: Definition; restarts: Map<number, number> } = { restarts: new Map() };
    walkAll(part, {
      open: (name, { val = "", abstractNumId, numId, ilvl }, parent) => {
        if (definitions.size + this.lists.size > MOST_LISTS) return;
        if (ilvl !== undefined) at = Math.min(Math.abs(Number.parseInt(ilvl, 10) || 0), LEVELS - 1);
        if (name === "abstractNum" || name === "num") levels = [];
        if (name === "abstractNum") definitions.set(abstractNumId, { levels, counts: [] });
        else if (name === "num") {
          list = { restarts: new Map() };
          this.lists.set(numId, list);
        } else if (name === "abstractNumId") list.definition = definitions.get(val);
        else if (name === "startOverride") list.restarts.set(at, Number(val) || 0);
        else if (name === "lvl") levels[at] = { start: 1, format: "decimal", pattern: "" };
        else if (parent !== "lvl") return;
        else if (name === "start") levels[at]!.start = Number(val) || 0;
        else if (name === "numFmt") levels[at]!.format = val;
        else if (name === "lvlText") levels[at]!.pattern = val.slice(0, 100);
      },
    });
  }

  /** Counts a paragraph of a list. Null if it shows no bullet and no number. */
  next(id: string | undefined, level = 0): Item | null {
    const { definition, restarts } = (id && this.lists.get(id)) || {};
    const own = definition?.levels[level];
    if (!definition || !own || own.format === "none") return null;
    const { levels, counts } = definition;
    const number = restarts!.get(level) ?? (counts[level] ?? own.start - 1) + 1;
    restarts!.delete(level);
    counts.length = level;
    counts[level] = number;
    if (own.format === "bullet") return { level, number: null, label: "" };
    const label = own.pattern.replace(/%(\d)/g, (_, place) =>
      written(counts[place - 1] ?? levels[place - 1]?.start ?? 1, levels[place - 1]?.format),
    );
    return { level, number, label };
  }
}
