/**
 * How many words must be added, removed or replaced to turn `a` into `b`, or `most + 1` if that takes more than `most`.
 * This is Ukkonen's algorithm, whose work grows with the square of the distance, and not of the length.
 */
export function editDistance(a: Uint32Array, b: Uint32Array, most: number): number {
  // On diagonal d, a[i] stands against b[i + d]. `reach` holds how far into `a` each one gets with the edits so far.
  const centre = most + 1;
  const reach: number[] = Array(2 * centre + 1).fill(-2);
  reach[centre] = -1;
  for (let edits = 0; edits <= most; edits++) {
    const [first, last] = [Math.max(-edits, -a.length), Math.min(edits, b.length)];
    let below = reach[centre + first - 1]!;
    for (let diagonal = first; diagonal <= last; diagonal++) {
      const here = reach[centre + diagonal]!;
      const end = Math.min(a.length, b.length - diagonal);
      let at = Math.min(Math.max(here + 1, below, reach[centre + diagonal + 1]! + 1), end);
      while (at < end && a[at] === b[at + diagonal]) at++;
      if (at === a.length && at + diagonal === b.length) return edits;
      below = here;
      reach[centre + diagonal] = at;
    }
  }
  return most + 1;
}
