import { portion } from "../memory/shares";
import type { InvocationBudget } from "./invocation-budget";

const MOST_BYTES = 6 * 1024 * 1024;

/**
 * Limits the memory of the bodies that are being downloaded, or that wait to be recorded behind a slow page. Sizes are
 * kept by URL id.
 */
export class ReadAhead {
  private readonly sizes = new Map<number, number>();
  private bytes = 0;
  private waiting = 0;

  constructor(
    private readonly budget: InvocationBudget,
    /** The visit that is to be recorded next never waits for room, since all the others wait for it. */
    private readonly isNext: (id: number) => boolean,
  ) {}

  get isFull(): boolean {
    return this.bytes > portion(MOST_BYTES);
  }

  private bytesOfOthers(id: number): number {
    return this.bytes - (this.sizes.get(id) ?? 0);
  }

  /** Records a body's size whether or not there is room. Zero releases it. */
  set(id: number, bytes: number): void {
    this.bytes = this.bytesOfOthers(id) + bytes;
    if (bytes > 0) this.sizes.set(id, bytes);
    else this.sizes.delete(id);
  }

  /** Takes room for a body if there is some now. */
  tryHold(id: number, bytes: number): boolean {
    const fits = this.bytesOfOthers(id) + bytes <= portion(MOST_BYTES) || this.isNext(id);
    if (fits) this.set(id, bytes);
    return fits;
  }

  /** Waits for room for a body. */
  async hold(id: number, bytes: number): Promise<void> {
    this.waiting++;
    for (; !this.tryHold(id, bytes); this.budget.throwIfStopped()) await this.budget.changed();
    this.waiting--;
  }

  /** Makes the downloads that wait check for room again. */
  wake(): void {
    if (this.waiting > 0) this.budget.notify();
  }
}
