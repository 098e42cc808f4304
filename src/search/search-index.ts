import { citedUrl } from "../export/chunks/sections";
import type { SearchQuery, SearchResults } from "../model/search";
import type { Job } from "../model/stored";
import type { FinishedCrawl } from "../tables/crawl";
import { fitted, type SearchDocument, searchDocuments, searchedIds } from "./documents";
import { exactExpression, hasPhrase, likeness, stemmedExpression, type Term, termsOf } from "./query";
import { snippets } from "./snippet";
import { LINE_END, phraseText } from "./spelling";

/** Raise this when the table or its contents change. Every index is then built again. */
const VERSION = 4;
const STEP_CHARACTERS = 800_000;
const STEP_PAGES = 300;
/** This many of the best matches are ranked again, by how similar their titles are to the query. */
const RERANKED = 100;

const TOKENS = "unicode61 remove_diacritics 2 categories 'L* N* Mc Mn'";
/**
 * `search` finds and ranks pages by the stems of their words. `search_phrases` has the words themselves and no copy of
 * the text, and decides whether a quoted phrase matches. It takes nearly as long to build, so it waits for the first such
 * phrase. `search_unlisted` names the noindex pages and duplicates. A high `automerge` rewrites the index less often.
 */
const TABLES = `
  DROP TABLE IF EXISTS search; DROP TABLE IF EXISTS search_phrases; DROP TABLE IF EXISTS search_unlisted;
  CREATE VIRTUAL TABLE search USING fts5(url UNINDEXED, shown_title UNINDEXED, title, headings, spellings, text,
    anchors UNINDEXED, tokenize = "porter ${TOKENS}");
  CREATE VIRTUAL TABLE search_phrases USING fts5(title, text, content = '', columnsize = 0,
    tokenize = "${TOKENS} tokenchars '${LINE_END}'");
  INSERT INTO search (search, rank) VALUES ('automerge', 16), ('crisismerge', 32);
  INSERT INTO search_phrases (search_phrases, rank) VALUES ('automerge', 16), ('crisismerge', 32);
  CREATE TABLE search_unlisted (page INTEGER PRIMARY KEY)`;
const SCORE = "-bm25(search, 0, 0, 10, 4, 1, 1)";

interface State {
  version: number;
  /** The pages indexed so far. A page's rowid is its place by PageRank. */
  pages: number;
  isComplete: boolean;
  /** How many of the pages are in `search_phrases` too. */
  phrasePages: number;
  languages: Record<string, number>;
}

type AfterStep = (rows: number) => Promise<void>;

interface Condition {
  where: string;
  values: string[];
}

// The plus sign makes SQLite run the main query once and test each result, instead of running it once for each rowid.
const matchesIn = (table: string): string => `+rowid IN (SELECT rowid FROM ${table} WHERE ${table} MATCH ?)`;

/** The SQL that finds the pages with every term, or with any of them. */
function conditionOf(terms: Term[], operator: "AND" | "OR", { all }: SearchQuery): Condition {
  const joined = (of: Term[], expression: (term: Term) => string): string => of.map(expression).join(` ${operator} `);
  const [phrases, words] = [terms.filter(({ isExact }) => isExact), terms.filter(({ isExact }) => !isExact)];
  const clauses = ["search MATCH ?", ...(all ? [] : ["+rowid NOT IN search_unlisted"])];
  const values = [joined(terms, stemmedExpression)];
  if (phrases.length > 0) {
    const orWords = operator === "OR" && words.length > 0;
    clauses.push(`(${matchesIn("search_phrases")}${orWords ? ` OR ${matchesIn("search")}` : ""})`);
    values.push(joined(phrases, exactExpression), ...(orWords ? [joined(words, stemmedExpression)] : []));
  }
  return { where: clauses.join(" AND "), values };
}

/** A crawl's full-text index, in its object's own SQLite. It can always be built again from D1. */
export class SearchIndex {
  constructor(private readonly storage: DurableObjectStorage) {}

  private get state(): State | undefined {
    const state = this.storage.kv.get<State>("search");
    return state?.version === VERSION ? state : undefined;
  }

  /** Whether enough has been built to answer this query. */
  canAnswer({ q }: SearchQuery): boolean {
    const { state } = this;
    return state?.isComplete === true && (!hasPhrase(q) || state.phrasePages === state.pages);
  }

  /**
   * Indexes documents, and returns an estimate of the rows written: up to three for each page, plus the index's own
   * rows of 4 KB.
   */
  private add(documents: SearchDocument[], characters: number, isComplete: boolean): number {
    const { sql, kv } = this.storage;
    this.storage.transactionSync(() => {
      const state = this.state!;
      for (const { url, isListed, language, shownTitle, title, headings, spellings, text, anchors } of documents) {
        sql.exec(
          `INSERT INTO search (rowid, url, shown_title, title, headings, spellings, text, anchors)
            VALUES (?, ?, ?, ?, ?, ?, ?, ?)`,
          ...[++state.pages, url, shownTitle, title, headings, spellings, text, JSON.stringify(anchors)],
        );
        if (!isListed) sql.exec("INSERT INTO search_unlisted VALUES (?)", state.pages);
        const base = /^[a-z]{2,3}\b/.exec(language?.toLowerCase().replace("_", "-") ?? "")?.[0];
        if (base) state.languages[base] = (state.languages[base] ?? 0) + 1;
      }
      kv.put("search", { ...state, isComplete });
    });
    return 3 * documents.length + Math.ceil(characters / 1800) + 10;
  }

  /** Adds the next pages to `search_phrases`, and returns an estimate of the rows written. */
  private addPhrases(state: State): number {
    const { sql, kv } = this.storage;
    let characters = 0;
    this.storage.transactionSync(() => {
      const end = Math.min(state.pages, state.phrasePages + STEP_PAGES);
      while (state.phrasePages < end && characters < STEP_CHARACTERS) {
        const [title, text] = this.rows<[string, string]>(
          "SELECT title, text FROM search WHERE rowid = ?",
          ++state.phrasePages,
        )[0]!;
        sql.exec(
          "INSERT INTO search_phrases (rowid, title, text) VALUES (?, ?, ?)",
          ...[state.phrasePages, phraseText(title), fitted(phraseText(text))],
        );
        characters += text.length;
      }
      kv.put("search", state);
    });
    return Math.ceil(characters / 4000) + 10;
  }

  /**
   * Builds what the query needs, or continues a build that was stopped. `afterStep` gets the rows written, and may throw
   * to stop.
   */
  async *build(query: SearchQuery, open: () => Promise<FinishedCrawl | null>, afterStep: AfterStep): Job<void> {
    const share = hasPhrase(query.q) ? 0.6 : 1;
    const crawl = this.state?.isComplete ? null : await open();
    if (crawl) for await (const done of this.buildWords(crawl, afterStep)) yield done * share;
    // The state is read again for each step, since the crawl may have been deleted.
    for (let state = this.state; state?.isComplete && !this.canAnswer(query); state = this.state) {
      await afterStep(this.addPhrases(state));
      yield share + ((1 - share) * state.phrasePages) / state.pages;
    }
  }

  private async *buildWords(crawl: FinishedCrawl, afterStep: AfterStep): Job<void> {
    if (!this.state) {
      this.storage.sql.exec(TABLES);
      this.storage.kv.put<State>("search", {
        version: VERSION,
        pages: 0,
        isComplete: false,
        phrasePages: 0,
        languages: {},
      });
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

  private ranked(
    { where, values }: Condition,
    { q, rank, offset, limit }: SearchQuery,
  ): [rowid: number, score: number][] {
    const best = (order: string, count: number, skipped: number): [number, number][] =>
      this.rows(
        `SELECT rowid, ${SCORE} AS score FROM search WHERE ${where} ORDER BY ${order} LIMIT ? OFFSET ?`,
        ...[...values, count, skipped],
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
    const snippetOf = snippets(terms);
    const count = ({ where, values }: Condition): number =>
      terms.length > 0 ? this.rows<[number]>(`SELECT count(*) FROM search WHERE ${where}`, ...values)[0]![0] : 0;
    const withAll = count(conditionOf(terms, "AND", query));
    const condition = conditionOf(terms, withAll ? "AND" : "OR", query);
    const total = withAll || count(condition);
    const hits = (total ? this.ranked(condition, query) : []).map(([rowid, score]) => {
      const [url, title, text, anchors] = this.rows<[string, string | null, string, string]>(
        "SELECT url, shown_title, text, anchors FROM search WHERE rowid = ?",
        rowid,
      )[0]!;
      const { snippet, place } = snippetOf(text);
      const before = (JSON.parse(anchors) as SearchDocument["anchors"]).findLast(
        ([at]) => place !== null && at <= place,
      );
      const anchor = citedUrl(url, before?.[1]).slice(url.length + 1) || null;
      return { url, anchor, title, score: Number(score.toPrecision(4)), snippet };
    });
    return { total, isPartial: total > withAll, hits };
  }
}
