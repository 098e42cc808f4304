/** Cuts a stream of text into the texts of its entries. */
export interface Splitter {
  push(text: string): string[];
  /** Returns the last entries. `whole` is false if the stream broke off. */
  end(whole: boolean): string[];
}

/** The most characters of one entry that are read. It is enough for 1,000 images, or a whole article in a feed. */
const ENTRY_LENGTH = 512 * 1024;
/** Longer than any mark that the XML splitter looks for. */
const LOOKAHEAD = 64;

export class LineSplitter implements Splitter {
  private line = "";

  push(text: string): string[] {
    const lines = text.split(/[\r\n]+/);
    lines[0] = this.line.length > ENTRY_LENGTH ? this.line : this.line + lines[0];
    this.line = lines.pop()!;
    return lines.filter((line) => line.length <= ENTRY_LENGTH);
  }

  end(whole: boolean): string[] {
    return whole ? this.push("\n") : [];
  }
}

/** Splits XML into entries. One ends at its end tag or at the next entry, so damage to one never affects another. */
export class XmlSplitter implements Splitter {
  private readonly marks: RegExp;
  private tail = "";
  private entry: string | null = null;
  /** What ends the comment or CDATA section that is open. */
  private awaited: "-->" | "]]>" | null = null;

  constructor(
    root: string,
    prefix: string,
    entryNames: string,
    /** The root has ended, and no entry came after that. */
    public closed: boolean,
  ) {
    const entry = `<(/?)(?:${prefix})?(?:${entryNames})(?=[\\s/>])`;
    this.marks = new RegExp(`<!--|<!\\[CDATA\\[|${entry}|</${root}(?=[\\s>])`, "gi");
  }

  push(text: string): string[] {
    return this.scan(this.tail + text, LOOKAHEAD);
  }

  end(): string[] {
    const entries = this.scan(this.tail, 0);
    this.finish(entries, false);
    return entries;
  }

  private scan(text: string, lookahead: number): string[] {
    const entries: string[] = [];
    const safe = text.length - lookahead;
    let at = 0;
    while (at < safe) {
      if (this.awaited) {
        const end = text.indexOf(this.awaited, at);
        const next = end < 0 ? safe : end + 3;
        if (this.awaited === "]]>") this.keep(text.slice(at, next));
        if (end >= 0) this.awaited = null;
        at = next;
        continue;
      }
      this.marks.lastIndex = at;
      const mark = this.marks.exec(text);
      this.keep(text.slice(at, mark?.index ?? safe));
      at = mark ? this.marks.lastIndex : safe;
      if (mark) this.act(mark[0], mark[1], entries);
    }
    this.tail = text.slice(at);
    return entries;
  }

  private act(mark: string, slash: string | undefined, entries: string[]): void {
    if (mark === "<!--") this.awaited = "-->";
    else if (mark[1] === "!") {
      this.awaited = "]]>";
      this.keep("<![CDATA[");
    } else {
      this.finish(entries, slash === "/");
      if (slash === "") this.entry = "<entry";
      this.closed = slash === undefined;
    }
  }

  private keep(text: string): void {
    if (this.entry !== null && this.entry.length <= ENTRY_LENGTH) this.entry += text;
  }

  private finish(entries: string[], ended: boolean): void {
    const entry = this.entry;
    this.entry = null;
    if (entry === null) return;
    if (ended && entry.length <= ENTRY_LENGTH) entries.push(`${entry}</entry>`);
    // Keep only the elements that are complete, since half a URL would be a different URL.
    else entries.push(/^.*(?:<\/[\w:]{1,40}|\/)>/s.exec(entry.slice(0, ENTRY_LENGTH))?.[0] ?? "");
  }
}
