/** A crawl that holds less is counted as holding nothing, and never waits. */
const SMALL_BYTES = 500_000;
/** How long a crawl keeps its seat while another waits. */
const TURN_MS = 30_000;
/** An object can vanish without running any clean-up, and one that is idle is dropped sooner than this. */
const GONE_MS = 15_000;

export interface Seat {
  /** As last claimed. */
  readonly bytes: number;
  /** Whether the crawl may hold this much. It keeps its place in the line either way, as long as it keeps asking. */
  claim(bytes: number): boolean;
  /** It has had its time, and another crawl waits. */
  isTurnOver(): boolean;
  /** Goes to the back of the line. */
  passOn(): void;
  leave(): void;
}

interface Place {
  bytes: number;
  askedAt: number;
  seatedAt: number | null;
}

/** The line of an isolate's running crawls. Those at its front that fit the room are seated; the first always is. */
export class Seats {
  private readonly line = new Set<Place>();

  constructor(private readonly room: () => number) {}

  private get places(): Place[] {
    for (const place of this.line) if (place.askedAt < Date.now() - GONE_MS) this.line.delete(place);
    return [...this.line];
  }

  get count(): number {
    return this.line.size;
  }

  get used(): number {
    return this.places.reduce((sum, { bytes, seatedAt }) => sum + (seatedAt === null ? 0 : bytes), 0);
  }

  private claim(place: Place, bytes: number): boolean {
    // A crawl that outgrows being small starts at the back, and so unseats nobody.
    if (place.bytes === 0) this.leave(place);
    Object.assign(place, { bytes: bytes < SMALL_BYTES ? 0 : bytes, askedAt: Date.now() });
    this.line.add(place);
    const { places } = this;
    const ahead = places.slice(0, places.indexOf(place)).reduce((sum, other) => sum + other.bytes, 0);
    const fits = place.bytes === 0 || ahead === 0 || ahead + bytes <= this.room();
    place.seatedAt = fits ? (place.seatedAt ?? Date.now()) : null;
    return fits;
  }

  private isTurnOver({ bytes, seatedAt }: Place): boolean {
    const hasHadTime = bytes > 0 && seatedAt !== null && Date.now() - seatedAt >= TURN_MS;
    return hasHadTime && this.places.some((other) => other.seatedAt === null);
  }

  private passOn(place: Place): void {
    place.seatedAt = null;
    this.line.delete(place);
    this.line.add(place);
  }

  private leave(place: Place): void {
    this.line.delete(place);
    Object.assign(place, { bytes: 0, seatedAt: null });
  }

  seat(): Seat {
    const place: Place = { bytes: 0, askedAt: 0, seatedAt: null };
    return {
      get bytes() {
        return place.bytes;
      },
      claim: (bytes) => this.claim(place, bytes),
      isTurnOver: () => this.isTurnOver(place),
      passOn: () => this.passOn(place),
      leave: () => this.leave(place),
    };
  }
}
