import { estimateTokenCount, splitByTokens } from "tokenx";
import { hash32 } from "../../model/hash";
import { Fences } from "../fences";

/** How good a place for a cut the start of a piece is. A lower number is better. */
const CUT = { block: 0, line: 1, sentence: 2, afterHeading: 3 } as const;

/** Text that is never cut: a code block, a table row, another line, or a sentence of a line that is too long. */
export interface Piece {
  /** With the line breaks after it. */
  text: string;
  line: number;
  tokens: number;
  cut: (typeof CUT)[keyof typeof CUT];
}

const isTableRow = (line: string): boolean => /^[\s>]*\|/.test(line);
const isTableRule = (line: string): boolean => /^[\s>]*\|[-:| ]+\|$/.test(line);

const sentencesOf = (text: string, size: number): string[] =>
  text
    .split(/(?<=[.!?] |[。！？])(?=\S)/)
    .flatMap((sentence) =>
      estimateTokenCount(sentence) > size ? splitByTokens(sentence, Math.ceil(size / 2)) : sentence,
    );

/** The lines from `first` up to `end`, as pieces. Joined, they are those lines again. */
export function piecesOf(lines: string[], first: number, end: number, size: number): Piece[] {
  const whole: Piece[] = [];
  const unsplittable = new Set<Piece>();
  const fences = new Fences();
  for (let at = first; at < end; at++) {
    const [line, last] = [lines[at]!, whole.at(-1)];
    const kind = fences.next(line);
    if (last && (kind === "code" || kind === "closing" || line.trim() === "" || isTableRule(line))) {
      last.text += `${line}\n`;
      continue;
    }
    const startsBlock = lines[at - 1] === "" && !line.startsWith(" ");
    const cut = last && /^#{1,6} /.test(last.text) ? CUT.afterHeading : startsBlock ? CUT.block : CUT.line;
    whole.push({ text: `${line}\n`, line: at, tokens: 0, cut });
    if (kind === "opening" || isTableRow(line)) unsplittable.add(whole.at(-1)!);
  }
  return whole.flatMap((piece) => {
    piece.tokens = estimateTokenCount(piece.text);
    if (piece.tokens <= size || unsplittable.has(piece)) return piece;
    return sentencesOf(piece.text, size).map(
      (text, at): Piece => ({ ...piece, text, tokens: estimateTokenCount(text), cut: at ? CUT.sentence : piece.cut }),
    );
  });
}

/** A cut that leaves less than this share of the size on one side is the last resort of its kind. */
const LEAST_SHARE = 0.25;

/**
 * Groups pieces into runs of at most `size` tokens, or of one piece. Filling each run in turn would move every later cut
 * when a sentence is added. So a run that is too long is cut before the piece whose own text hashes lowest, and an edit
 * then leaves the other runs as they were.
 */
export function groupPieces(pieces: Piece[], size: number): Piece[][] {
  const before = [0];
  for (const { tokens } of pieces) before.push(before.at(-1)! + tokens);
  if (before.at(-1)! <= size) return pieces.length > 0 ? [pieces] : [];
  const hashes = pieces.map(({ text }) => hash32(text.trimEnd()));

  function bestCut(first: number, end: number): number {
    let best = { at: first + 1, cost: Number.POSITIVE_INFINITY, shorter: 0 };
    for (let at = first + 1; at < end; at++) {
      const shorter = Math.min(before[at]! - before[first]!, before[end]! - before[at]!);
      const cost = (pieces[at]!.cut * 2 + Number(shorter < size * LEAST_SHARE)) * 2 ** 32 + hashes[at]!;
      // Among equal pieces the middle one wins, or a thousand equal rows would be cut off one by one.
      if (cost < best.cost || (cost === best.cost && shorter > best.shorter)) best = { at, cost, shorter };
    }
    return best.at;
  }

  const groups: Piece[][] = [];
  for (const ranges = [[0, pieces.length] as const] as (readonly [number, number])[]; ranges.length > 0; ) {
    const [first, end] = ranges.pop()!;
    if (end - first === 1 || before[end]! - before[first]! <= size) groups.push(pieces.slice(first, end));
    else {
      const at = bestCut(first, end);
      ranges.push([at, end], [first, at]);
    }
  }
  return groups;
}
