import { QuoteType, Tokenizer, type TokenizerCallbacks } from "htmlparser2";

/** The private parts of htmlparser2's tokenizer that this file uses. */
interface Cursor {
  buffer: string;
  index: number;
  cbs: TokenizerCallbacks;
}
type State = (this: Cursor, code: number) => void;
const own = Tokenizer.prototype as unknown as Record<
  | "stateBeforeTagName"
  | "stateInTagName"
  | "stateBeforeClosingTagName"
  | "stateInClosingTagName"
  | "stateBeforeAttributeName"
  | "stateInAttributeName",
  State
>;

const SPACE = 32;
const QUOTE = 34;
const SLASH = 47;
const EQUALS = 61;

/**
 * Replaces the tokenizer's own search for a character, a loop over every script and value, with the engine's. It needs
 * the page to be written in one piece.
 */
function fastForwardTo(this: Cursor, code: number): boolean {
  const found = this.buffer.indexOf(String.fromCharCode(code), this.index + 1);
  this.index = found < 0 ? this.buffer.length - 1 : found;
  return found >= 0;
}

/** Every character that can end a name comes before "?". Of those that cannot, only "-" is common in names. */
const isInName = (code: number): boolean => code > 62 || code === 45;

/** Passes over the letters of a name at once, where the tokenizer goes round its main loop for each. */
function afterLetters(cursor: Cursor, code: number): number {
  const { buffer } = cursor;
  const last = buffer.length - 1;
  let { index } = cursor;
  let next = code;
  while (isInName(next) && index < last) next = buffer.charCodeAt(++index);
  cursor.index = index;
  return next;
}

function stateInTagName(this: Cursor, code: number): void {
  own.stateInTagName.call(this, afterLetters(this, code));
}

function stateInClosingTagName(this: Cursor, code: number): void {
  own.stateInClosingTagName.call(this, afterLetters(this, code));
}

/** Reads an end tag whose name starts with a small letter at once, which saves two rounds of the main loop. */
function stateBeforeTagName(this: Cursor, code: number): void {
  own.stateBeforeTagName.call(this, code);
  if (code !== SLASH || this.index + 1 >= this.buffer.length) return;
  const first = this.buffer.charCodeAt(++this.index);
  own.stateBeforeClosingTagName.call(this, first);
  if (first >= 97 && first <= 122) stateInClosingTagName.call(this, first);
}

/** Reads attributes in their usual form, ` name="value"`, at once. The main loop would take five rounds for each. */
function stateBeforeAttributeName(this: Cursor, code: number): void {
  const { buffer, cbs } = this;
  const last = buffer.length - 1;
  let next = code;
  while (next === SPACE) {
    const start = this.index + 1;
    let end = start;
    while (end < last && isInName(buffer.charCodeAt(end))) end++;
    if (end === start || buffer.charCodeAt(end) !== EQUALS || buffer.charCodeAt(end + 1) !== QUOTE) break;
    const valueEnd = buffer.indexOf('"', end + 2);
    if (valueEnd < 0 || valueEnd === last) break;
    cbs.onattribname(start, end);
    cbs.onattribdata(end + 2, valueEnd);
    cbs.onattribend(QuoteType.Double, valueEnd + 1);
    this.index = valueEnd + 1;
    next = buffer.charCodeAt(this.index);
  }
  own.stateBeforeAttributeName.call(this, next);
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
    stateBeforeTagName,
    stateInTagName,
    stateInClosingTagName,
    stateBeforeAttributeName,
    stateInAttributeName,
  } as object);
}
