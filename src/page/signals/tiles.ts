/** What the latest price still lacks to be a tile's. */
type Missing = "link" | "image" | null;

/**
 * Tells a listing's prices from the page's own, by the smallest element around each price that holds something else.
 * If that is a link, the price is another page's, and with an image the three make a tile. If it is the page's
 * headline, the price is the page's own.
 */
export class Tiles {
  linkedPrices = 0;
  tiles = 0;
  ownPrices = 0;
  /** How many elements have been opened. The fields below are such counts, taken when something was last seen. */
  private now = 0;
  private linkAt = -1;
  private imageAt = -1;
  private headlineAt = -1;
  private priceAt = -1;
  /** By depth, for each open element. */
  private readonly openedAt: number[] = [];
  private missing: Missing = null;

  open(depth: number): void {
    this.openedAt[depth] = ++this.now;
  }

  link(): void {
    this.linkAt = this.now;
  }

  image(): void {
    this.imageAt = this.now;
  }

  headline(): void {
    this.headlineAt = this.now;
  }

  price(): void {
    this.priceAt = this.now;
    this.missing = "link";
  }

  close(depth: number): void {
    if (this.missing === null) return;
    const start = this.openedAt[depth]!;
    if (this.priceAt < start) return;
    if (this.headlineAt >= start) {
      // What stands after a listing's tiles, such as a delivery charge, is no price of the page's.
      if (this.tiles < 2) this.ownPrices++;
      this.missing = null;
    } else if (this.linkAt >= start) {
      if (this.missing === "link") this.linkedPrices++;
      this.missing = this.imageAt >= start ? null : "image";
      if (this.missing === null) this.tiles++;
    }
  }
}
