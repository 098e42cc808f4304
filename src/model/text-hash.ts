/**
 * A `textHash` has two parts, in hex. The first covers the page's wording and pictures, and tells duplicates and traps.
 * The second covers details that change meaning but no word: link targets, the indentation of code, and struck-out text.
 */
const WORDING_DIGITS = 16;

export const wordingOf = (textHash: string): string => textHash.slice(0, WORDING_DIGITS);

/** Undefined for a hash that was stored by version 0.1, which has only the first part. */
export const detailsOf = (textHash: string): string | undefined => textHash.slice(WORDING_DIGITS) || undefined;
