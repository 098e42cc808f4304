import { Tokenizer, type TokenizerCallbacks } from "htmlparser2";

/** The private parts of htmlparser2's tokenizer that this file uses. */
interface Cursor {
  buffer: string;
  index: number;
}
type State = (this: Cursor, code: number) => void;
const own = Tokenizer.prototype as unknown as Record<
  "stateInTagName" | "stateInClosingTagName" | "stateInAttributeName",
  State
>;

/**
 * Replaces the tokenizer's own search for a character, a loop over every script and value, with the engine's. It needs
 * the page to be written in one piece.
 */
function fastForwardTo(this: Cursor, code: number): boolean {
  const found = this.buffer.indexOf(String.fromCharCode(code), this.index + 1);
  this.index = found < 0 ? this.buffer.length - 1 : found;
  return found >= 0;
}

/** Passes over the letters of a name at once, where the tokenizer goes round its main loop for each. */
function afterLetters(cursor: Cursor, code: number): number {
  const { buffer } = cursor;
  const last = buffer.length - 1;
  let { index } = cursor;
  let next = code;
  // Every character that can end a name comes before "?". Of those, only "-" is common in names.
  while ((next > 62 || next === 45) && index < last) next = buffer.charCodeAt(++index);
  cursor.index = index;
  return next;
}

function stateInTagName(this: Cursor, code: number): void {
  own.stateInTagName.call(this, afterLetters(this, code));
}

function stateInClosingTagName(this: Cursor, code: number): void {
  own.stateInClosingTagName.call(this, afterLetters(this, code));
}

function stateInAttributeName(this: Cursor, code: number): void {
  own.stateInAttributeName.call(this, afterLetters(this, code));
}

/** In HTML, `<![CDATA[` starts a comment that ends at the first ">", where the tokenizer would skip to "]]>". */
function stateCDATASequence(
  this: Record<"stateBeforeDeclaration" | "stateInSpecialComment", (code: number) => void>,
  code: number,
): void {
  this.stateBeforeDeclaration("_".charCodeAt(0));
  this.stateInSpecialComment(code);
}

/** htmlparser2's tokenizer with some methods replaced. The page must be written to it in one piece. */
export function createTokenizer(callbacks: TokenizerCallbacks): Tokenizer {
  // Without entities the tokenizer skips through text and values, and few of them hold one.
  const tokenizer = new Tokenizer({ decodeEntities: false }, callbacks);
  return Object.assign(tokenizer, {
    fastForwardTo,
    stateCDATASequence,
    stateInTagName,
    stateInClosingTagName,
    stateInAttributeName,
  } as object);
}
