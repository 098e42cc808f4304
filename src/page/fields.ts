import type { PageData } from "../model/page";
import type { Attributes } from "./attributes";
import { BLOCK, TAGS } from "./elements";
import type { Observer, PassContext } from "./observer";
import { FIELD_MARK, type Field, ITEM_MARK } from "./selectors";
import { line } from "./text";

const MOST_VALUES = 1000;
const MOST_OPEN = 32;
const VALUE_LENGTH = 20_000;
const MOST_CHARACTERS = 2_000_000;
/** As JSON. At three bytes a character they still fit into half of a stored row. */
const MOST_ITEM_CHARACTERS = 250_000;

/** A value, which is filled in when its element ends. */
interface Match {
  field: number;
  value: string;
}

/** Collects the values of the user's named fields from the elements that HTMLRewriter marked. */
export class FieldReader implements Observer {
  /** By field, for the whole page. */
  private readonly matches: Match[][];
  private readonly items: Match[][] = [];
  private readonly openItems: { depth: number; matches: Match[] }[] = [];
  private readonly reading: { depth: number; match: Match; text: string }[] = [];
  private characters = 0;
  tooMany = false;
  tooManyItems = false;

  constructor(
    private readonly context: PassContext,
    private readonly fields: Field[],
    private readonly hasItems: boolean,
  ) {
    this.matches = fields.map(() => []);
  }

  private separate(name: string): void {
    if (this.reading.length > 0 && (name === "br" || (TAGS.get(name)?.flags ?? 0) & BLOCK)) this.text(" ");
  }

  private tidy(text: string): string {
    const value = line(text, VALUE_LENGTH) ?? "";
    this.characters += value.length;
    return value;
  }

  /** Notes a match for the page and for the innermost item. Null if neither has room for it. */
  private add(field: number): Match | null {
    const [match, item] = [{ field, value: "" }, this.openItems.at(-1)];
    const hasRoom = this.reading.length < MOST_OPEN && this.characters <= MOST_CHARACTERS;
    const isKept = hasRoom && this.matches[field]!.length < MOST_VALUES;
    if (isKept) this.matches[field]!.push(match);
    else this.tooMany = true;
    if (hasRoom) item?.matches.push(match);
    return isKept || (hasRoom && item) ? match : null;
  }

  open(name: string, attributes: Attributes): void {
    this.separate(name);
    const { depth, base } = this.context.state;
    if (this.hasItems && attributes.has(ITEM_MARK)) {
      this.items.push([]);
      this.openItems.push({ depth, matches: this.items.at(-1)! });
    }
    for (const index of attributes.get(FIELD_MARK)?.trim().split(" ") ?? []) {
      const attribute = this.fields[Number(index)]?.attribute;
      if (attribute === undefined || (attribute !== null && !attributes.has(attribute))) continue;
      const match = this.add(Number(index));
      if (!match) continue;
      if (attribute === null) this.reading.push({ depth, match, text: "" });
      else {
        const value = attributes.get(attribute)!;
        const isAddress = (attribute === "href" || attribute === "src") && this.context.resolve(value) !== null;
        match.value = this.tidy(isAddress ? new URL(value, base).href : value);
      }
    }
  }

  text(text: string): void {
    for (const field of this.reading) if (field.text.length < 4 * VALUE_LENGTH) field.text += text;
  }

  script(_attributes: Attributes, text: string): void {
    for (const field of this.reading) if (field.depth === this.context.state.depth) field.text = text;
  }

  close(name: string): void {
    const { depth } = this.context.state;
    while (this.reading.at(-1)?.depth === depth) {
      const { match, text } = this.reading.pop()!;
      match.value = this.tidy(text);
    }
    if (this.openItems.at(-1)?.depth === depth) this.openItems.pop();
    this.separate(name);
  }

  private record(matches: Match[]): Record<string, string[]> {
    const values = this.fields.map((): string[] => []);
    for (const { field, value } of matches) values[field]!.push(value);
    return Object.fromEntries(this.fields.map(({ name }, field) => [name, values[field]!]));
  }

  private keptItems(): Record<string, string[]>[] {
    const kept: Record<string, string[]>[] = [];
    let room = MOST_ITEM_CHARACTERS;
    for (const matches of this.items) {
      const item = this.record(matches);
      room -= JSON.stringify(item).length + 1;
      if (room < 0) break;
      kept.push(item);
    }
    this.tooManyItems = kept.length < this.items.length;
    return kept;
  }

  result(): Pick<PageData, "fields" | "items"> {
    return { fields: this.record(this.matches.flat()), ...(this.hasItems && { items: this.keptItems() }) };
  }
}
