const HASH_RANGE = 2 ** 53;
/** One pass sorts about this many hashes, which bounds the memory that sorting takes. */
const HASHES_PER_PASS = 100_000;

/**
 * The sets of two or more positions that have the same 53-bit hash, by rising hash. The positions in a set rise too. A
 * hash of 0 stands for none.
 */
export function* equalSets(hashes: Float64Array): Generator<Uint32Array> {
  const passes = 2 ** Math.ceil(Math.log2(Math.max(1, hashes.length / HASHES_PER_PASS)));
  for (let pass = 0; pass < passes; pass++) {
    const [low, high] = [Math.max(1, (HASH_RANGE / passes) * pass), (HASH_RANGE / passes) * (pass + 1)];
    const found: number[] = [];
    for (let at = 0; at < hashes.length; at++) if (hashes[at]! >= low && hashes[at]! < high) found.push(at);
    found.sort((a, b) => hashes[a]! - hashes[b]!);
    for (let start = 0, end = 1; start < found.length; start = end++) {
      while (end < found.length && hashes[found[end]!] === hashes[found[start]!]) end++;
      if (end - start > 1) yield Uint32Array.from(found.slice(start, end));
    }
  }
}
