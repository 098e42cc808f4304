// Long text is stored as a deflated blob. Short text, and all text of format 1, is stored as it is.
// D1 sends a blob as a JSON array of numbers, which is slow. So a blob travels as hex, and SQL converts it at each end.
import { deflateSync, inflateSync } from "node:zlib";

/** Marks a value as the hex of a blob. No JSON or base64 starts with this character. */
const BLOB = "\u0001";
/** Shorter text would save too little to be worth a call of zlib. */
const SHORTEST_COMPRESSED = 600;
/** The hex of a larger blob would pass D1's limit of 2 MB for a value. */
const LARGEST_BLOB = 950_000;

const utf8 = new TextEncoder();

/** SQL for the value to store, given a parameter that holds a result of `compress` or `toBlob`. */
export const storedValue = (parameter: string): string =>
  `iif(unicode(${parameter}) = 1, unhex(${parameter}, char(1)), ${parameter})`;

/** SQL that selects a column in the form that `decompress` and `fromBlob` take. */
export const selectedValue = (column: string): string =>
  `iif(typeof(${column}) = 'blob', char(1) || hex(${column}), ${column})`;

export const isBlob = (value: string): boolean => value.startsWith(BLOB);
export const toBlob = (bytes: Uint8Array): string => BLOB + bytes.toHex();
export const fromBlob = (value: string): Uint8Array => Uint8Array.fromHex(value.slice(1));

/** What the text has in common with `sample` takes almost no room. `decompress` then needs the same sample. */
export function compress(text: string, sample?: Uint8Array): string {
  if (text.length < SHORTEST_COMPRESSED) return text;
  // zlib would take the text itself, but encodes it three times as slowly.
  const bytes = deflateSync(utf8.encode(text), { level: 1, dictionary: sample });
  return bytes.length <= LARGEST_BLOB ? toBlob(bytes) : text;
}

export const decompress = (value: string, sample?: Uint8Array): string =>
  isBlob(value) ? inflateSync(fromBlob(value), { dictionary: sample }).toString() : value;
