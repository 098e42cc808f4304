import { percentEncodeAfterEncoding } from "@exodus/bytes/whatwg.js";
import { LIMITS } from "../model/limits";
import { originOf, resolveUrl } from "../web/url";

/** A path and query that the URL parser would leave as they are: no dot segments, escaped or not, and nothing to escape. */
const PLAIN = /^[\w~,+=@/-]*(?:(?:\.(?![./?]|$)|%(?!2[eE]))[\w~,+=@/-]*)*(?:\?[\w~,+=&%:;@/.-]*)?$/;
/** The same after a plain host, with or without a scheme. */
const PLAIN_WITH_HOST = new RegExp(`^(?:https?:)?//(?:(?!xn--)[a-z\\d-]+\\.)+[a-z]+(?=/)${PLAIN.source.slice(1)}`);
const MOST_CACHED = 50_000;
/** A long `base` makes long URLs of short references, so their total is bounded too. */
const MOST_CHARACTERS = 6_000_000;

/** The URL Standard writes queries in UTF-8 on pages in these encodings. */
const UTF8_QUERIES = /^(utf-(8|16..)|replacement)$/i;
/** What the URL Standard escapes in the query of an http URL, beside control characters and all that is not ASCII. */
const QUERY_ESCAPES = ` "#'<>`;

/** A browser sends a query in its page's encoding, so "?name=Köln" on a windows-1252 page asks for "?name=K%F6ln". */
function withEncodedQuery(reference: string, encoding: string): string {
  const start = reference.indexOf("?") + 1;
  if (start === 0 || UTF8_QUERIES.test(encoding)) return reference;
  // The rest of the query is left to the URL parser, which also trims it and takes out its line breaks.
  const query = reference
    .slice(start)
    .replace(/\P{ASCII}+/gu, (text) => percentEncodeAfterEncoding(encoding, text, QUERY_ESCAPES));
  return reference.slice(0, start) + query;
}

/** Resolves a page's references as `resolveUrl` does, but calls the URL parser only for the unusual ones. */
export class Resolver {
  /** Something has been resolved, so a `base` element would come too late. */
  used = false;
  tooLong = false;
  tooMany = false;
  private characters = 0;
  private readonly cache = new Map<string, string | null>();
  /** With its colon. */
  private readonly scheme: string;
  private readonly origin: string;
  private readonly directory: string;

  constructor(
    readonly base: string,
    private readonly encoding = "utf-8",
  ) {
    const path = base.split("?", 1)[0]!;
    this.scheme = base.slice(0, base.indexOf(":") + 1);
    this.origin = originOf(base);
    this.directory = path.slice(0, path.lastIndexOf("/") + 1);
  }

  resolve(reference: string): string | null {
    this.used = true;
    const hash = reference.indexOf("#");
    if (hash === 0) return this.base;
    // The "#" stays where space precedes it, since the parser trims only at the very end.
    const bare = hash < 0 ? reference : reference.slice(0, reference.charCodeAt(hash - 1) <= 32 ? hash + 1 : hash);
    if (bare === "") return this.base;
    if (bare.length > 2 * LIMITS.urlLength) return this.refuse(bare);
    let url = this.cache.get(bare);
    if (url === undefined) {
      this.tooMany = this.characters > MOST_CHARACTERS;
      if (this.tooMany) return null;
      url = this.shortcut(bare) ?? resolveUrl(withEncodedQuery(bare, this.encoding), this.base);
      if (url !== null && url.length > LIMITS.urlLength) url = this.refuse(url);
      if (this.cache.size < MOST_CACHED) this.cache.set(bare, url);
      this.characters += url?.length ?? 0;
    }
    return url;
  }

  private refuse(reference: string): null {
    this.tooLong ||= !/^\s*(data|javascript|mailto|blob):/i.test(reference.slice(0, 100));
    return null;
  }

  private shortcut(reference: string): string | null {
    const isRooted = reference[0] === "/";
    if (PLAIN_WITH_HOST.test(reference)) return isRooted ? this.scheme + reference : reference;
    if (isRooted) return !reference.startsWith("//") && PLAIN.test(reference) ? this.origin + reference : null;
    let { directory } = this;
    let at = reference.startsWith("./") ? 2 : 0;
    for (; reference.startsWith("../", at); at += 3) {
      if (directory.length > this.origin.length + 1) {
        directory = directory.slice(0, directory.lastIndexOf("/", directory.length - 2) + 1);
      }
    }
    const rest = reference.slice(at);
    return reference[0] !== "?" && PLAIN.test(rest) ? directory + rest : null;
  }
}
