import type { LatestSightings, Sighting, Terms } from "../model/sightings";

/** A row stays far below D1's 2 MB, and is small enough to hold as objects. */
const PART_CHARACTERS = 400_000;
/** The parts of URLs that the run missed are numbered from here, so that they are read after those that it saw. */
const FIRST_MISSED_PART = 10_000;
/** Past this many, the URLs that have been out of sight longest are forgotten. It is room for about 300,000. */
const MOST_MISSED_PARTS = 120;

/** A row's JSON. Its sightings share a few terms, which they give by position. */
interface Part {
  terms: Terms[];
  sightings: (Omit<Sighting, "terms"> & { terms: number })[];
}

/** Stores one run's sightings of one kind, a row at a time. Writing them again replaces the same rows. */
export class SightingWriter {
  parts = 0;
  private terms = new Map<string, number>();
  private readonly written = new WeakMap<Terms, string>();
  private pending: string[] = [];
  private characters = 0;

  constructor(
    private readonly db: D1Database,
    private readonly project: string,
    private readonly run: string,
    private readonly kind: "seen" | "missed",
  ) {}

  get isFull(): boolean {
    return this.characters >= PART_CHARACTERS;
  }

  add(sighting: Sighting): void {
    const terms = this.written.get(sighting.terms) ?? JSON.stringify(sighting.terms);
    this.written.set(sighting.terms, terms);
    if (!this.terms.has(terms)) {
      this.terms.set(terms, this.terms.size);
      this.characters += terms.length;
    }
    const json = JSON.stringify({ ...sighting, terms: this.terms.get(terms) });
    this.pending.push(json);
    this.characters += json.length;
  }

  async flush(): Promise<void> {
    const data = `{"terms":[${[...this.terms.keys()]}],"sightings":[${this.pending}]}`;
    const isWanted = this.pending.length > 0 && (this.kind === "seen" || this.parts < MOST_MISSED_PARTS);
    [this.terms, this.pending, this.characters] = [new Map(), [], 0];
    if (!isWanted) return;
    const part = this.parts++ + (this.kind === "missed" ? FIRST_MISSED_PART : 0);
    await this.db
      .prepare("INSERT OR REPLACE INTO sightings SELECT id, ?, ?, ? FROM projects WHERE id = ? AND NOT deleting")
      .bind(this.run, part, data, this.project)
      .run();
  }
}

/** A project's sightings, a row at a time. The most recently seen come first, and a URL follows the one that led to it. */
export async function* readSightings(
  db: D1Database,
  project: string,
  { run, parts }: LatestSightings,
): AsyncGenerator<Sighting[]> {
  const sql = "SELECT part, data FROM sightings WHERE project = ? AND run = ? AND part > ? ORDER BY part LIMIT 1";
  for (let [read, last] = [0, -1]; read < parts; read++) {
    const row = await db.prepare(sql).bind(project, run, last).first<{ part: number; data: string }>();
    if (!row) throw new Error(`The sightings of run ${run} end after ${read} of ${parts} rows.`);
    last = row.part;
    const { terms, sightings }: Part = JSON.parse(row.data);
    yield sightings.map((sighting) => ({ ...sighting, terms: terms[sighting.terms]! }));
  }
}

/** Deletes a project's sightings, but for those of the run to keep. */
export const forgetSightings = (db: D1Database, project: string, keep = ""): D1PreparedStatement =>
  db.prepare("DELETE FROM sightings WHERE project = ? AND run != ?").bind(project, keep);
