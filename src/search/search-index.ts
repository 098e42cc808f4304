import type { SearchQuery, SearchResults } from "../model/search";
import type { Job } from "../model/stored";
import type { FinishedCrawl } from "../tables/crawl";
import { type SearchDocument, searchDocuments, searchedIds } from "./documents";
import { expressionOf, likeness, termsOf } from "./query";
import { snippets } from "./snippet";

/** Raise this when the table or its contents change. Every index is then built again. */
const VERSION = 1;
const STEP_CHARACTERS = 400_000;
const STEP_PAGES = 300;
/** This many of the best matches are ranked again, by how similar their titles are to the query. */
const RERANKED = 100;

const TABLE = `CREATE VIRTUAL TABLE search USING fts5(url UNINDEXED, shown_title UNINDEXED, title, headings, spellings, text,
  tokenize = "porter unicode61 remove_diacritics 2 categories 'L* N* Mc Mn'")`;
const SCORE = "-bm25(search, 0, 0, 10, 4, 1, 1)";

interface State {
  version: number;
  /** The pages indexed so far. A page's rowid is its place by PageRank. */
  pages: number;
  isComplete: boolean;
  languages: Record<string, number>;
}

/** A crawl's full-text index, in its object's own SQLite. It can always be built again from D1. */
export class SearchIndex {
  constructor(private readonly storage: DurableObjectStorage) {}

  private get state(): State | undefined {
    const state = this.storage.kv.get<State>("search");
    return state?.version === VERSION ? state : undefined;
  }

  get isComplete(): boolean {
    return this.state?.isComplete ?? false;
  }

  /**
   * Indexes documents, and returns an estimate of the rows written: two for each page, plus the index's own rows of 4
   * KB.
   */
  private add(documents: SearchDocument[], characters: number, isComplete: boolean): number {
    const { sql, kv } = this.storage;
    this.storage.transactionSync(() => {
      const state = this.state!;
      for (const { url, language, shownTitle, title, headings, spellings, text } of documents) {
        sql.exec(
          "INSERT INTO search (rowid, url, shown_title, title, headings, spellings, text) VALUES (?, ?, ?, ?, ?, ?, ?)",
          ...[++state.pages, url, shownTitle, title, headings, spellings, text],
        );
        const base = /^[a-z]{2,3}\b/.exec(language?.toLowerCase().replace("_", "-") ?? "")?.[0];
        if (base) state.languages[base] = (state.languages[base] ?? 0) + 1;
      }
      kv.put("search", { ...state, isComplete });
    });
    return 2 * documents.length + Math.ceil(characters / 2000) + 5;
  }

  /**
   * Builds the index, or continues a build that was stopped. `afterStep` gets the rows written, and may throw to stop.
   */
  async *build(crawl: FinishedCrawl, afterStep: (rows: number) => Promise<void>): Job<void> {
    if (!this.state) {
      this.storage.sql.exec(`DROP TABLE IF EXISTS search; ${TABLE}`);
      this.storage.kv.put<State>("search", { version: VERSION, pages: 0, isComplete: false, languages: {} });
    }
    const ids = searchedIds(crawl);
    let done = this.state!.pages;
    let [step, characters] = [[] as SearchDocument[], 0];
    // The stored count differs from ours if the crawl was deleted, or if another build has taken over.
    const isOvertaken = (): boolean => this.state?.pages !== done;
    for await (const document of searchDocuments(crawl, ids.slice(done))) {
      characters += document.text.length;
      if (step.push(document) < STEP_PAGES && characters < STEP_CHARACTERS) continue;
      if (isOvertaken()) return;
      done += step.length;
      await afterStep(this.add(step, characters, false));
      [step, characters] = [[], 0];
      yield done / ids.length;
    }
    if (!isOvertaken()) await afterStep(this.add(step, characters, true));
  }

  private rows<T extends SqlStorageValue[]>(query: string, ...values: SqlStorageValue[]): T[] {
    return [...this.storage.sql.exec(query, ...values).raw<T>()];
  }

  private ranked(match: string, { q, rank, offset, limit }: SearchQuery): [rowid: number, score: number][] {
    const best = (order: string, count: number, skipped: number): [number, number][] =>
      this.rows(
        `SELECT rowid, ${SCORE} AS score FROM search WHERE search MATCH ? ORDER BY ${order} LIMIT ? OFFSET ?`,
        ...[match, count, skipped],
      );
    if (rank === "pageRank") return best("rowid", limit, offset);
    if (offset >= RERANKED) return best("score DESC, rowid", limit, offset);
    const found = best("score DESC, rowid", Math.max(RERANKED, offset + limit), 0);
    for (const hit of found.slice(0, RERANKED)) {
      const [title] = this.rows<[string]>("SELECT title FROM search WHERE rowid = ?", hit[0])[0]!;
      hit[1] *= 1 + likeness(q, title) ** 2;
    }
    return found.sort((a, b) => b[1] - a[1]).slice(offset, offset + limit);
  }

  search(query: SearchQuery): Omit<SearchResults, "completeness"> {
    const [language = ""] = Object.entries(this.state!.languages).sort((a, b) => b[1] - a[1])[0] ?? [];
    const terms = termsOf(query.q, language);
    const [expressions, snippetOf] = [terms.map(expressionOf), snippets(terms)];
    const count = (match: string): number =>
      match ? this.rows<[number]>("SELECT count(*) FROM search WHERE search MATCH ?", match)[0]![0] : 0;
    const withAll = count(expressions.join(" AND "));
    const match = expressions.join(withAll ? " AND " : " OR ");
    const total = withAll || count(match);
    const hits = (total ? this.ranked(match, query) : []).map(([rowid, score]) => {
      const [url, title, text] = this.rows<[string, string | null, string]>(
        "SELECT url, shown_title, text FROM search WHERE rowid = ?",
        rowid,
      )[0]!;
      return { url, title, score: Number(score.toPrecision(4)), snippet: snippetOf(text) };
    });
    return { total, isPartial: total > withAll, hits };
  }
}
