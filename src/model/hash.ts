/** A fast 32-bit hash of a text. Another seed gives an independent one. Stored data depends on it. */
export function hash32(text: string, seed = 0): number {
  let hash = 0x811c9dc5 ^ Math.imul(seed, 0x9e3779b1);
  // V8 has ten forms of string, and past four it looks `text.length` and `text.charCodeAt` up for each character.
  for (let at = 0, { length } = text; at < length; at++) {
    hash = Math.imul(hash ^ String.prototype.charCodeAt.call(text, at), 0x5bd1e995);
    hash ^= hash >>> 15;
  }
  hash = Math.imul(hash ^ (hash >>> 13), 0xc2b2ae35);
  return (hash ^ (hash >>> 16)) >>> 0;
}

/** A 53-bit hash, for where 32 bits would collide. */
export const hash53 = (text: string): number => hash32(text, 1) * 0x200000 + (hash32(text, 2) >>> 11);
