export interface Lease {
  /** Extends the lease. */
  renew(ms: number): void;
  release(): void;
}

export interface Need {
  bytes: number;
  /** The bytes of things that count once, however many leases name them. */
  shared?: Record<string, number>;
}

const POLL_MS = 15;

function total(needs: Iterable<Need>): number {
  const shared: Record<string, number> = {};
  let bytes = 0;
  for (const need of needs) {
    bytes += need.bytes;
    Object.assign(shared, need.shared);
  }
  return Object.values(shared).reduce((sum, more) => sum + more, bytes);
}

/**
 * Bytes shared by every object in the isolate. It polls and its leases expire, because an object can vanish without
 * running any clean-up.
 */
export class Budget {
  private readonly leases = new Set<Need & { expires: number; onLost?: () => void }>();

  constructor(
    private readonly capacity: number,
    /** Leases of this much together are let in beside any one other, however large that is. */
    private readonly slight = 0,
  ) {}

  private get live(): Need[] {
    return [...this.leases].filter(({ expires }) => expires >= Date.now());
  }

  get used(): number {
    return total(this.live);
  }

  holds(name: string): boolean {
    return this.live.some(({ shared }) => shared && name in shared);
  }

  /** Takes back expired leases, the oldest first, until there is room. */
  private makeRoom(need: Need): boolean {
    const fits = (): boolean => {
      const all = [...this.leases, need];
      const largest = Math.max(...all.map((one) => total([one])));
      return total(all) <= Math.max(total(this.leases), this.capacity, largest + this.slight);
    };
    for (const lease of this.leases) {
      if (lease.expires >= Date.now()) continue;
      if (fits()) break;
      this.leases.delete(lease);
      lease.onLost?.();
    }
    return fits();
  }

  /** `onLost` is called from another object, so it may do no I/O. */
  async take(need: Need, ms: number, wait: (ms: number) => Promise<void>, onLost?: () => void): Promise<Lease> {
    while (!this.makeRoom(need)) await wait(POLL_MS);
    return this.count(need, ms, onLost);
  }

  /** For bytes that are held already, whether or not there is room. */
  count(need: Need, ms: number, onLost?: () => void): Lease {
    const lease = { ...need, expires: Date.now() + ms, onLost };
    this.leases.add(lease);
    return {
      renew: (more) => {
        lease.expires = Date.now() + more;
        this.leases.add(lease);
      },
      release: () => void this.leases.delete(lease),
    };
  }
}
