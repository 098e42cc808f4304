/** Bytes taken from a pool. They go back when they are released, or when they expire and somebody else needs them. */
export interface Reservation {
  /** Sets the time until it expires. */
  renew(ms: number): void;
  release(): void;
}

export interface MemoryNeed {
  bytes: number;
  /** The bytes of things that count once however many reservations name them, such as a crawl's URL table. */
  shared?: Record<string, number>;
}

const POLL_MS = 15;

function total(needs: Iterable<MemoryNeed>): number {
  const shared: Record<string, number> = {};
  let bytes = 0;
  for (const need of needs) {
    bytes += need.bytes;
    Object.assign(shared, need.shared);
  }
  return Object.values(shared).reduce((sum, more) => sum + more, bytes);
}

/**
 * Memory that all the objects in an isolate share. An object can vanish without running any clean-up, so reservations
 * expire, and a caller who waits polls instead of being woken.
 */
export class MemoryPool {
  private readonly reservations = new Set<MemoryNeed & { expires: number; onLost?: () => void }>();

  constructor(
    private readonly capacity: number,
    /** One reservation may be larger than the whole pool. This many bytes of small ones are let in beside it. */
    private readonly besideLargest = 0,
  ) {}

  private get live(): MemoryNeed[] {
    return [...this.reservations].filter(({ expires }) => expires >= Date.now());
  }

  get used(): number {
    return total(this.live);
  }

  /** Whether a live reservation names this shared thing. */
  holds(name: string): boolean {
    return this.live.some(({ shared }) => shared && name in shared);
  }

  /** Takes back expired reservations, the oldest first, until there is room. Returns whether there is. */
  private makeRoom(need: MemoryNeed): boolean {
    const fits = (): boolean => {
      const all = [...this.reservations, need];
      const largest = Math.max(...all.map((one) => total([one])));
      return total(all) <= Math.max(total(this.reservations), this.capacity, largest + this.besideLargest);
    };
    for (const reservation of this.reservations) {
      if (reservation.expires >= Date.now()) continue;
      if (fits()) break;
      this.reservations.delete(reservation);
      reservation.onLost?.();
    }
    return fits();
  }

  /**
   * Waits for room, and reserves it for `ms`. `onLost` runs if the reservation expires and is taken back. Another
   * object calls it, so it may do no I/O.
   */
  async take(
    need: MemoryNeed,
    ms: number,
    wait: (ms: number) => Promise<void>,
    onLost?: () => void,
  ): Promise<Reservation> {
    while (!this.makeRoom(need)) await wait(POLL_MS);
    return this.reserveAtOnce(need, ms, onLost);
  }

  /** Records bytes that are in use already, whether or not there is room. */
  reserveAtOnce(need: MemoryNeed, ms: number, onLost?: () => void): Reservation {
    const reservation = { ...need, expires: Date.now() + ms, onLost };
    this.reservations.add(reservation);
    return {
      renew: (more) => {
        reservation.expires = Date.now() + more;
        this.reservations.add(reservation);
      },
      release: () => void this.reservations.delete(reservation),
    };
  }
}
