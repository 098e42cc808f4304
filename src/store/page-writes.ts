import type { DocumentFacts, PageRead, PageResponse } from "../model/page";
import { compress, storedValue } from "./compression";
import { packEdges } from "./edges";
import { keyOf, pack } from "./packing";
import { packDocument } from "./page-document";
import { joinSections, type PackedLink, reusableSections } from "./page-sections";
import type { SiteSample } from "./site-sample";

export interface PageWrite {
  id: number;
  response: PageResponse;
  /** One edge for each link. */
  edges: Uint32Array;
  links: PackedLink[];
  /** Null where the page is unchanged since `previous`. */
  read: PageRead | null;
  /** The same page's row in an earlier crawl. */
  previous: { key: number; textKey: number; reusableSections: string } | null;
  /** What must be stored in the same batch. */
  also?: { statements: D1PreparedStatement[]; characters: number };
}

const MOST_PARAMETERS = 100;

const sizeOf = (columns: string[]): number => columns.reduce((sum, column) => sum + column.length, 0);

/** These are stored with the page's facts, so that a crawl's totals can be added up without reading its links. */
const rowCounts = ({ occurrences, links, resources }: PageRead): DocumentFacts["rows"] => ({
  links: (occurrences?.links ?? links).length,
  images: (occurrences?.images ?? resources.filter(({ kind }) => kind === "image")).length,
});

/** SQL for a row's values, whose parameters are numbered from `first`. */
type RowSql = (first: number) => string;

const textRow: RowSql = (first) => `?${first}, ${storedValue(`?${first + 1}`)}, ${storedValue(`?${first + 2}`)}`;

/** The parameters are key, text key, size, light size, block keys, response, document, edges and sections. */
function pageRow(first: number, textKey = `?${first + 1}`): string {
  const [key, , size, lightSize, blockKeys, ...rest] = Array.from({ length: 9 }, (_, at) => `?${first + at}`);
  const [response, document, edges, sections] = rest.map(storedValue);
  return [key, textKey, size, lightSize, blockKeys, response, document, edges, "''", "''", sections].join();
}

// Equal texts compress to equal bytes, so a page whose text is unchanged goes on sharing the earlier crawl's row.
const INSERT_CHANGED_TEXT = `INSERT INTO texts SELECT ${textRow(1)} WHERE NOT EXISTS
  (SELECT 1 FROM texts WHERE key = ?4 AND data = ${storedValue("?2")} AND content = ${storedValue("?3")})`;
const INSERT_REFETCHED_PAGE = `INSERT INTO pages
  VALUES (${pageRow(1, "coalesce((SELECT key FROM texts WHERE key = ?1), ?2)")})`;
const COPY_PAGE = `INSERT INTO pages SELECT ?1, text_key, size, light_size, block_keys, ${storedValue("?2")}, document,
  ${storedValue("?3")}, '', '', ${storedValue("?4")} FROM pages WHERE key = ?5`;

/** Pages on their way to one batch. They are serialised at once, so that they hold no HTML alive. */
export class PageWrites {
  private texts: unknown[][] = [];
  private pages: unknown[][] = [];
  private others: D1PreparedStatement[] = [];
  count = 0;
  /** Their size before compression. */
  characters = 0;

  /** If the crawl has stored a sample, `sample` must have loaded it. An import has no links, so it needs none. */
  constructor(
    private readonly db: D1Database,
    private readonly crawl: number,
    private readonly sample?: SiteSample,
  ) {}

  add({ id, read, previous, also, ...page }: PageWrite): void {
    const key = keyOf(this.crawl, id);
    const [response, edges] = [JSON.stringify(page.response), packEdges(page.edges)];
    const sections = joinSections(page.links, read ? reusableSections(read, page.links) : previous!.reusableSections);
    if (this.sample && !this.sample.bytes) this.others.push(this.sample.take(sections));
    const storedSections = compress(sections, this.sample?.bytes);
    this.count++;
    if (also) this.others.push(...also.statements);
    this.characters += also?.characters ?? 0;
    if (!read) {
      this.characters += sections.length;
      this.others.push(this.db.prepare(COPY_PAGE).bind(key, compress(response), edges, storedSections, previous!.key));
      return;
    }
    const text = [JSON.stringify(read.data), JSON.stringify(read.content)];
    const blockKeys = pack(Uint32Array.from(read.blockKeys));
    const document = packDocument({ ...read.document, rows: rowCounts(read) });
    // Readers size their batches by these two, so they count what a page takes in memory.
    const lightSize = sizeOf([blockKeys, response, document, edges]);
    const size = lightSize + sections.length + sizeOf(text);
    this.characters += size;
    const storedText = text.map((part) => compress(part));
    const columns = [size, lightSize, blockKeys, compress(response), compress(document), edges, storedSections];
    if (previous) {
      this.others.push(
        this.db.prepare(INSERT_CHANGED_TEXT).bind(key, ...storedText, previous.textKey),
        this.db.prepare(INSERT_REFETCHED_PAGE).bind(key, previous.textKey, ...columns),
      );
    } else {
      this.texts.push([key, ...storedText]);
      this.pages.push([key, key, ...columns]);
    }
  }

  private *inserts(table: string, rowSql: RowSql, rows: unknown[][]): Generator<D1PreparedStatement> {
    const width = rows[0]?.length ?? 1;
    const step = Math.floor(MOST_PARAMETERS / width);
    for (let at = 0; at < rows.length; at += step) {
      const some = rows.slice(at, at + step);
      const values = some.map((_, row) => `(${rowSql(row * width + 1)})`);
      yield this.db.prepare(`INSERT INTO ${table} VALUES ${values}`).bind(...some.flat());
    }
  }

  take(): D1PreparedStatement[] {
    const statements = [
      ...this.inserts("texts", textRow, this.texts),
      ...this.inserts("pages", pageRow, this.pages),
      ...this.others,
    ];
    [this.texts, this.pages, this.others, this.count, this.characters] = [[], [], [], 0, 0];
    return statements;
  }
}
