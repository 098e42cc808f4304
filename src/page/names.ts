/** The engine's one copy of a string. It compares with a literal by address, and keeps no page alive. */
export const interned = (name: string): string => Object.keys({ __proto__: null, [name]: 0 })[0]!;

const SLOTS = 8192;
const LONGEST_CACHED = 64;

/** Finds what a name in the markup means without making a string of it, which would then have to be hashed. */
export class Names<T> {
  private readonly slots: ({ written: string; key: number; value: T } | null)[] = Array(SLOTS).fill(null);

  constructor(private readonly meaningOf: (name: string) => T) {}

  at(html: string, start: number, end: number): T {
    if (end - start > LONGEST_CACHED) return this.meaningOf(interned(html.slice(start, end).toLowerCase()));
    let key = 0;
    let isShortWord = end - start <= 6;
    for (let at = start; at < end; at++) {
      const letter = html.charCodeAt(at) - 96;
      if (letter < 1 || letter > 26) isShortWord = false;
      key = (Math.imul(key, 31) + letter) & 0x3fffffff;
    }
    // Up to six small letters are told apart by their key alone.
    if (!isShortWord) key = ~key;
    const slot = (key ^ (key >> 13)) & (SLOTS - 1);
    const known = this.slots[slot];
    if (known && known.key === key && (isShortWord || isAt(known.written, html, start, end))) return known.value;
    const written = interned(html.slice(start, end));
    const lower = written.toLowerCase();
    const value = this.meaningOf(lower === written ? written : interned(lower));
    this.slots[slot] = { written, key, value };
    return value;
  }
}

export function isAt(name: string, html: string, start: number, end: number): boolean {
  if (name.length !== end - start) return false;
  for (let at = start; at < end; at++) if (html.charCodeAt(at) !== name.charCodeAt(at - start)) return false;
  return true;
}
