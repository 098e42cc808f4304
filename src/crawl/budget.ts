export interface Lease {
  /** Extends the lease. */
  renew(ms: number): void;
  release(): void;
}

const POLL_MS = 15;

/**
 * An amount shared by every object in the isolate. It polls and its leases expire, because an object can vanish
 * without running any clean-up.
 */
class Budget {
  private readonly leases = new Set<{ amount: number; expires: number; onLost?: () => void }>();

  constructor(private readonly capacity: number) {}

  /** Takes back expired leases, the oldest first, until there is room. */
  private makeRoom(amount: number): boolean {
    let used = 0;
    for (const lease of this.leases) used += lease.amount;
    const fits = (): boolean => used === 0 || used + amount <= this.capacity;
    for (const lease of this.leases) {
      if (fits()) break;
      if (lease.expires >= Date.now()) continue;
      this.leases.delete(lease);
      used -= lease.amount;
      lease.onLost?.();
    }
    return fits();
  }

  /** `onLost` is called from another object, so it may do no I/O. */
  async take(amount: number, ms: number, wait: (ms: number) => Promise<void>, onLost?: () => void): Promise<Lease> {
    while (!this.makeRoom(amount)) await wait(POLL_MS);
    const lease = { amount, expires: Date.now() + ms, onLost };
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

/** Bytes of large bodies that are being downloaded or read. */
export const largeBodies = new Budget(12 * 1024 * 1024);

/** Pages of the crawls that are being finalised: one large one at a time, or many small ones. */
export const finalisingPages = new Budget(20_000);

/** Bytes that exports hold between their pieces: three of 100,000 URLs and a small one, or seven small ones. */
export const openExports = new Budget(46_000_000);
