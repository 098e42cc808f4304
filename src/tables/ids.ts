/** The ids below `size` that pass the test, in rising order. */
export function select(size: number, test: (id: number) => boolean): number[] {
  const ids: number[] = [];
  for (let id = 0; id < size; id++) if (test(id)) ids.push(id);
  return ids;
}

/** Sorts ids by a key, and equal keys by id. Ids and keys are whole numbers below 2^32. */
export function sortIds(ids: number[], keyOf: (id: number) => number, isDescending: boolean): number[] {
  // Each key and id make one 64-bit number, because a typed array sorts several times faster than a comparator does.
  // The id is the low half, which comes first on the little-endian machines that workerd runs on.
  const halves = new Uint32Array(ids.length * 2);
  for (let at = 0; at < ids.length; at++) {
    const key = keyOf(ids[at]!);
    halves[at * 2] = ids[at]!;
    halves[at * 2 + 1] = isDescending ? ~key : key;
  }
  new BigUint64Array(halves.buffer).sort();
  return ids.map((_, at) => halves[at * 2]!);
}
