/** Most rows are soon certain, and their remaining trees are skipped. */
const CHECK_EVERY = 16;
const CERTAIN = 3.2;
/** Trees walked side by side. One walk waits for memory at every step, and eight wait together. */
const ABREAST = 8;

/** Gradient-boosted trees. Each is written in preorder: `feature<threshold` for a split, a number for a leaf. */
export class Forest {
  /** A split's feature in the low byte, and above it the first of its two children. A leaf is its own first child. */
  private readonly links: Int32Array;
  /** Infinite for a leaf, so that a walk stays there. */
  private readonly thresholds: Float32Array;
  private readonly values: Float32Array;
  /** Of the deepest tree in each group. Tree `n` has its root at `n`. */
  private readonly depths: Uint8Array;

  constructor(written: string[]) {
    const groups = Math.ceil(written.length / ABREAST);
    const trees = Array.from({ length: groups * ABREAST }, (_, tree) => (written[tree] ?? "0").split(" "));
    const size = trees.reduce((sum, nodes) => sum + nodes.length, 0);
    this.links = new Int32Array(size);
    this.thresholds = new Float32Array(size).fill(Number.POSITIVE_INFINITY);
    this.values = new Float32Array(size);
    this.depths = new Uint8Array(groups);
    let free = trees.length;
    /** Returns the subtree's depth. */
    const place = (nodes: Iterator<string>, at: number): number => {
      const [first, threshold] = nodes.next().value.split("<");
      if (threshold === undefined) {
        this.links[at] = at << 8;
        this.values[at] = Number(first);
        return 0;
      }
      const children = free;
      free += 2;
      this.links[at] = (children << 8) | Number(first);
      this.thresholds[at] = Number(threshold);
      return 1 + Math.max(place(nodes, children), place(nodes, children + 1));
    };
    trees.forEach((nodes, tree) => {
      const group = Math.floor(tree / ABREAST);
      this.depths[group] = Math.max(this.depths[group]!, place(nodes.values(), tree));
    });
  }

  /** The chance that a unit is content. Its features start at `start`. */
  chance(rows: Float32Array, start: number): number {
    const { links, thresholds, values, depths } = this;
    let score = 0;
    for (let group = 0; group < depths.length; group++) {
      let a = group * ABREAST;
      let b = a + 1;
      let c = a + 2;
      let d = a + 3;
      let e = a + 4;
      let f = a + 5;
      let g = a + 6;
      let h = a + 7;
      // No branch depends on the data, since the processor would guess it wrong half of the time.
      for (let depth = depths[group]!; depth > 0; depth--) {
        a = (links[a]! >> 8) + +(rows[start + (links[a]! & 255)]! >= thresholds[a]!);
        b = (links[b]! >> 8) + +(rows[start + (links[b]! & 255)]! >= thresholds[b]!);
        c = (links[c]! >> 8) + +(rows[start + (links[c]! & 255)]! >= thresholds[c]!);
        d = (links[d]! >> 8) + +(rows[start + (links[d]! & 255)]! >= thresholds[d]!);
        e = (links[e]! >> 8) + +(rows[start + (links[e]! & 255)]! >= thresholds[e]!);
        f = (links[f]! >> 8) + +(rows[start + (links[f]! & 255)]! >= thresholds[f]!);
        g = (links[g]! >> 8) + +(rows[start + (links[g]! & 255)]! >= thresholds[g]!);
        h = (links[h]! >> 8) + +(rows[start + (links[h]! & 255)]! >= thresholds[h]!);
      }
      score = score + values[a]! + values[b]! + values[c]! + values[d]!;
      score = score + values[e]! + values[f]! + values[g]! + values[h]!;
      if (((group + 1) * ABREAST) % CHECK_EVERY === 0 && Math.abs(score) > CERTAIN) break;
    }
    return 1 / (1 + Math.exp(-score));
  }
}
