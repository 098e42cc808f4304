/**
 * About how many values a JSON text holds, found without parsing it. Each value becomes an object of some 60 bytes, so
 * 10 MB of `[{},{},…]` would parse into more memory than a Worker has.
 */
export function countJsonValues(text: string): number {
  let count = 1;
  let isInString = false;
  for (let at = 0; at < text.length; at++) {
    const character = text[at];
    if (character === "\\") at++;
    else if (character === '"') isInString = !isInString;
    else if (!isInString && (character === "," || character === "[" || character === "{")) count++;
  }
  return count;
}

/** JSON text whose type says what it holds, so that it can be passed on without being parsed. */
export type JsonText<T> = string & { readonly holds: T };

export const toJson = <T>(value: T): JsonText<T> => JSON.stringify(value) as JsonText<T>;
