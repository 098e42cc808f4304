import { prefixesOf } from "./prefixes";

const UNDECLARED = "und";

/** A tag as BCP 47 spells it, so that `en-us` and `en-US` are one language. */
export function usualSpelling(tag: string): string {
  return tag
    .toLowerCase()
    .replace(/(?<=-)[a-z]{2}(?=-|$)/g, (region) => region.toUpperCase())
    .replace(/(?<=-)[a-z](?=[a-z]{3}(-|$))/g, (initial) => initial.toUpperCase());
}

const baseOf = (tag: string): string => tag.split("-", 1)[0]!;

/** A site's languages, which are counted separately. Each has a number, and the one with the most pages has 0. */
export class Languages {
  readonly tags: string[];
  readonly numbers: Map<string, number>;

  /** `tags` have the usual spelling, with the main language first. */
  constructor(tags: string[]) {
    this.tags = tags.length > 0 ? tags : [UNDECLARED];
    this.numbers = new Map(this.tags.map((tag, number) => [tag, number]));
  }

  /**
   * The site's languages that text stored under this tag belongs to, the likeliest first. A site may have changed its
   * tags since, so where it no longer has `en`, for example, that text belongs to its `en-GB`.
   */
  heirsOf(stored: string): number[] {
    const tag = usualSpelling(stored);
    const same = this.numbers.has(tag) ? [this.numbers.get(tag)!] : [];
    if (tag === UNDECLARED) return [...new Set([...same, ...this.tags.keys()])];
    if (same.length > 0) return same;
    const withBase = (base: string): number[] => [...this.tags.keys()].filter((at) => baseOf(this.tags[at]!) === base);
    return [...withBase(baseOf(tag)), ...withBase(UNDECLARED)];
  }
}

/**
 * Gives each page that declares no language the language of the first page in its directory that declares one. If there
 * is none, the parent directories are tried in turn.
 */
function inheritLanguages(tags: (string | undefined)[], urlOf: (page: number) => string): void {
  if (!tags.includes(UNDECLARED)) return;
  const ofDirectory = new Map<string, string>();
  for (const [page, tag] of tags.entries()) {
    const directory = prefixesOf(urlOf(page)).at(-1)!;
    if (tag && tag !== UNDECLARED && !ofDirectory.has(directory)) ofDirectory.set(directory, tag);
  }
  for (const [page, tag] of tags.entries()) {
    if (tag !== UNDECLARED) continue;
    const nearest = prefixesOf(urlOf(page)).findLast((directory) => ofDirectory.has(directory));
    if (nearest) tags[page] = ofDirectory.get(nearest);
  }
}

/**
 * A site's languages, and the number of each page's. `declared` has each page's tag in URL order, or nothing for a page
 * without text. Of two languages with as many pages, the one with the earlier URL leads.
 */
export function siteLanguages(
  declared: (string | undefined)[],
  urlOf: (page: number) => string,
): { languages: Languages; ofPage: Uint32Array } {
  const tags = declared.map((tag) => tag && usualSpelling(tag));
  inheritLanguages(tags, urlOf);
  const pages = new Map<string, number>();
  for (const tag of tags) if (tag) pages.set(tag, (pages.get(tag) ?? 0) + 1);
  const languages = new Languages([...pages].sort((a, b) => b[1] - a[1]).map(([tag]) => tag));
  return { languages, ofPage: Uint32Array.from(tags, (tag) => languages.numbers.get(tag ?? "") ?? 0) };
}

/** What a language's hashes are XORed with, so that equal text in two languages is no repetition. */
export const saltOf = (language: number): number => Math.imul(language, 0x9e3779b1);
