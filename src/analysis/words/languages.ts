const UNDECLARED = "und";

/** A tag as BCP 47 spells it, so that `en-us` and `en-US` are one language. */
export function usualSpelling(tag: string): string {
  return tag
    .toLowerCase()
    .replace(/(?<=-)[a-z]{2}(?=-|$)/g, (region) => region.toUpperCase())
    .replace(/(?<=-)[a-z](?=[a-z]{3}(-|$))/g, (initial) => initial.toUpperCase());
}

const baseOf = (tag: string): string => tag.split("-", 1)[0]!;

/** A site's languages, which are counted apart. Each has a number, and the one of most pages has 0. */
export class Languages {
  readonly tags: string[];
  private readonly numbers: Map<string, number>;

  /** `tags` have the usual spelling, with the main language first. */
  constructor(tags: string[]) {
    this.tags = tags.length > 0 ? tags : [UNDECLARED];
    this.numbers = new Map(this.tags.map((tag, number) => [tag, number]));
  }

  /** From the number of pages that declare each tag. Of two languages with as many pages, the one given first leads. */
  static byPages(declared: [tag: string, pages: number][]): Languages {
    const pages = new Map<string, number>();
    for (const [written, count] of declared) {
      const tag = usualSpelling(written);
      if (tag !== UNDECLARED) pages.set(tag, (pages.get(tag) ?? 0) + count);
    }
    return new Languages([...pages].sort((a, b) => b[1] - a[1]).map(([tag]) => tag));
  }

  /** A page that declares no language is taken to be in the main one. */
  numberOf(tag: string): number {
    return this.numbers.get(usualSpelling(tag)) ?? 0;
  }

  /**
   * The site's languages that text stored under this tag belongs to. A site may have changed its tag since, so where it
   * no longer has `en`, for example, that text belongs to its `en-GB`.
   */
  heirsOf(stored: string): number[] {
    const tag = usualSpelling(stored);
    if (this.numbers.has(tag)) return [this.numbers.get(tag)!];
    if (tag === UNDECLARED || this.tags[0] === UNDECLARED) return [0];
    return this.tags.flatMap((other, number) => (baseOf(other) === baseOf(tag) ? [number] : []));
  }
}

/** What a language's hashes are XORed with, so that equal text in two languages is no repetition. */
export const saltOf = (language: number): number => Math.imul(language, 0x9e3779b1);
