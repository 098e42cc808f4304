import { portion } from "../memory";
import type { Slice } from "../slice";

/** How far a crawl may read ahead of a slow page. */
const MOST_BYTES = 6 * 1024 * 1024;

/** The bodies, by URL id, that a crawl is reading or has yet to record. */
export class HeldBodies {
  private readonly sizes = new Map<number, number>();
  private bytes = 0;
  private waiting = 0;

  constructor(
    private readonly slice: Slice,
    /** The visit that is to be recorded next never waits, since all others wait for it. */
    private readonly isNext: (id: number) => boolean,
  ) {}

  get isFull(): boolean {
    return this.bytes > portion(MOST_BYTES);
  }

  private othersThan(id: number): number {
    return this.bytes - (this.sizes.get(id) ?? 0);
  }

  set(id: number, bytes: number): void {
    this.bytes = this.othersThan(id) + bytes;
    if (bytes > 0) this.sizes.set(id, bytes);
    else this.sizes.delete(id);
  }

  /** Holds that much if there is room now. */
  tryHold(id: number, bytes: number): boolean {
    const fits = this.othersThan(id) + bytes <= portion(MOST_BYTES) || this.isNext(id);
    if (fits) this.set(id, bytes);
    return fits;
  }

  async hold(id: number, bytes: number): Promise<void> {
    this.waiting++;
    for (; !this.tryHold(id, bytes); this.slice.check()) await this.slice.change();
    this.waiting--;
  }

  /** Has those that wait look again. */
  wake(): void {
    if (this.waiting > 0) this.slice.notify();
  }
}
