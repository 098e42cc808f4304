import {
  type Block,
  type Box,
  CODE,
  IN,
  LINE_BREAK,
  MATH,
  NOTE_MARK,
  type Outline,
  Run,
  VERBATIM,
} from "../content/outline";

const MOST_NOTE_BLOCKS = 20;
const LONGEST_MARK = 12;
/** What a link from a note back to its mark shows: arrows, or a number or letter for each mark. */
const BACKLINK = /^[\s\p{P}\p{S}\p{M}\d]*(?:[a-z]|back|jump up.*)?[\s\p{P}]*$/iu;

const markOf = (text: string): string => text.replace(/[\s[\]().]/g, "");

function decoded(fragment: string): string {
  try {
    return decodeURIComponent(fragment);
  } catch {
    return fragment;
  }
}

const textOf = (runs: Run[]): string => runs.map(({ text }) => text).join("");

/** The runs in stretches that have one link, or none. */
function byLink(runs: Run[]): Run[][] {
  const stretches: Run[][] = [];
  for (const run of runs) {
    const last = stretches.at(-1);
    if (last && last[0]!.link === run.link) last.push(run);
    else stretches.push([run]);
  }
  return stretches;
}

function isBacklink(runs: Run[]): boolean {
  const text = textOf(runs);
  // A bare raised number points to another note.
  const isMark = runs.every(({ style }) => style & NOTE_MARK) && /^[[(]?\d+[\])]?$/.test(text);
  return runs[0]!.link?.[0] === "#" && text.length < 50 && !isMark && BACKLINK.test(text);
}

/** The runs without links back to the text. A bare number or letter after the note's words is a reference: "see 3.2". */
function withoutBacklinks(runs: Run[]): Run[] {
  let followsWord = false;
  return byLink(runs).flatMap((stretch) => {
    const text = textOf(stretch);
    const isReference = followsWord && /^[[(]?(?:[a-z]|\d)[\d.]*[\])]?$/i.test(text.trim());
    if (!isReference && isBacklink(stretch)) return [];
    followsWord ||= stretch[0]!.link === null && /\p{L}{2}/u.test(text);
    return stretch;
  });
}

/** Escapes the sign after a mark where markdown would read a link, as in `[^1](…)`, or a note, as in `[^1]: …`. */
function escapeAfterMarks(runs: Run[]): void {
  for (const [at, mark] of runs.entries()) {
    const next = runs[at + 1];
    if (!(mark.style & VERBATIM) || !next || next.image !== null || next.style & (CODE | MATH)) continue;
    const startsLine = /^[ \t\r\n]*$/.test(runs[at - 1]?.text.split(LINE_BREAK).at(-1) ?? "");
    if (next.text[0] !== "(" && !(next.text[0] === ":" && startsLine)) continue;
    mark.text += `\\${next.text[0]}`;
    next.text = next.text.slice(1);
  }
}

/** Takes the note's own number, and its links back to the text, out of its blocks. */
function tidy(blocks: Block[], mark: string): void {
  for (const block of blocks) block.runs = withoutBacklinks(block.runs);
  const [first] = blocks;
  const rest = markOf(textOf(first!.runs)).replace(/[,^]/g, "");
  if (blocks.length > 1 && (rest === "" || rest === mark)) first!.runs = [];
  else if (first!.runs.length > 1 && [mark, "^"].includes(markOf(first!.runs[0]!.text))) first!.runs.shift();
}

/**
 * Rewrites the marks in the chosen text as `[^1]`, and returns the label of each box that is a note. Where `mayAdd`, a
 * note that was not chosen is added to `chosen`.
 */
export function linkFootnotes(
  { blocks, boxes, anchors }: Outline,
  chosen: Uint8Array,
  mayAdd: boolean,
): Map<Box, string> {
  const labels = new Map<Box, string>();
  const taken = new Set<string>();
  let byId: Map<string | undefined, Box> | undefined;
  /** 1 for the blocks of notes, so that no note lies inside another. */
  const inNote = new Uint8Array(blocks.length);

  function noteAt(href: string): Box | undefined {
    byId ??= new Map([...anchors.boxes, ...boxes.map((box) => [box.attributes.id, box] as const)]);
    const box = byId.get(href.slice(1)) ?? byId.get(decoded(href.slice(1)));
    // In a definition list, the term is the note's number.
    const next = box?.name === "dt" ? boxes[box.next] : undefined;
    return next?.name === "dd" ? next : box;
  }

  function labelOf(href: string, mark: string, from: Block): string | undefined {
    const note = noteAt(href);
    if (!note || labels.has(note)) return note && labels.get(note);
    if (note.first <= from.index || note.end === note.first || note.end - note.first > MOST_NOTE_BLOCKS) return;
    const own = blocks.slice(note.first, note.end);
    if (note.within & (IN.cell | IN.dropped) || own.some(({ box, index }) => box.within & IN.heading || inNote[index]))
      return;
    if (!mayAdd && !own.some(({ index }) => chosen[index])) return;
    for (const { index, box } of own) chosen[index] = Number(!(box.within & IN.dropped));
    if (note.name === "dd" && note.first - 1 > from.index) chosen[note.first - 1] = 0;
    inNote.fill(1, note.first, note.end);
    tidy(own, mark);
    let label = /^[\p{L}\p{N}]+$/u.test(mark) ? mark.toLowerCase() : "note";
    if (taken.has(label)) label += `-${labels.size + 1}`;
    taken.add(label);
    labels.set(note, label);
    return label;
  }

  for (const block of blocks) {
    if (!(block.styles & NOTE_MARK) || !chosen[block.index] || block.box.within & IN.pre) continue;
    block.runs = byLink(block.runs).flatMap((runs) => {
      const { link } = runs[0]!;
      const mark = link !== null && runs.some(({ style }) => style & NOTE_MARK) ? markOf(textOf(runs)) : "";
      const label = mark !== "" && mark.length <= LONGEST_MARK ? labelOf(link!, mark, block) : undefined;
      return label === undefined ? runs : new Run(`[^${label}]`, VERBATIM, 0, null, null);
    });
    escapeAfterMarks(block.runs);
  }
  return labels;
}
