import type { Reservation } from "../../../memory/pool";
import { largeBodies } from "../../../memory/shares";
import type { InvocationBudget } from "../../invocation-budget";

/** A smaller body needs no share of the isolate's pool for large ones. */
const SMALL_BODY = 512 * 1024;
/** The time that a body has to reach the other side, besides the time for its download. */
const HANDOVER_MS = 10_000;

/** The memory for one body on its way to or from the browser, on which it is copied several times. */
export class BodyRoom {
  private reservation: Reservation | undefined;

  constructor(
    private readonly budget: InvocationBudget,
    private readonly timeoutMs: number,
  ) {}

  /** Whether a body of this size must call `reserve` first. */
  lacks(bytes: number): boolean {
    return bytes > SMALL_BODY && !this.reservation;
  }

  async reserve(bytes: number): Promise<void> {
    const wait = (ms: number): Promise<void> => this.budget.sleepUntil(Date.now() + ms);
    this.reservation = await largeBodies.take({ bytes }, this.timeoutMs + HANDOVER_MS, wait);
  }

  release(): void {
    this.reservation?.release();
    this.reservation = undefined;
  }
}
