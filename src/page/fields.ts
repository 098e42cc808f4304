import type { Attributes } from "./attributes";
import { BLOCK, TAGS } from "./elements";
import type { Observer, PassContext } from "./observer";
import { FIELD_MARK, type Field } from "./selectors";
import { line } from "./text";

const MOST_VALUES = 1000;
const MOST_OPEN = 32;
const VALUE_LENGTH = 20_000;
const MOST_CHARACTERS = 2_000_000;

/** Collects the values of the user's named fields from the elements that HTMLRewriter marked. */
export class FieldReader implements Observer {
  private readonly values: string[][];
  private readonly reading: { depth: number; values: string[]; at: number; text: string }[] = [];
  private characters = 0;
  tooMany = false;

  constructor(
    private readonly context: PassContext,
    private readonly fields: Field[],
  ) {
    this.values = fields.map(() => []);
  }

  private separate(name: string): void {
    if (this.reading.length > 0 && (name === "br" || (TAGS.get(name)?.flags ?? 0) & BLOCK)) this.text(" ");
  }

  private tidy(text: string): string {
    const value = line(text, VALUE_LENGTH) ?? "";
    this.characters += value.length;
    return value;
  }

  open(name: string, attributes: Attributes): void {
    this.separate(name);
    for (const index of attributes.get(FIELD_MARK)?.trim().split(" ") ?? []) {
      const values = this.values[Number(index)];
      if (!values) continue;
      const { attribute } = this.fields[Number(index)]!;
      if (values.length >= MOST_VALUES || this.reading.length >= MOST_OPEN || this.characters > MOST_CHARACTERS) {
        this.tooMany = true;
      } else if (attribute === null) {
        this.reading.push({ depth: this.context.state.depth, values, at: values.push("") - 1, text: "" });
      } else if (attributes.has(attribute)) {
        const value = attributes.get(attribute)!;
        const isAddress = (attribute === "href" || attribute === "src") && this.context.resolve(value) !== null;
        values.push(this.tidy(isAddress ? new URL(value, this.context.state.base).href : value));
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
    while (this.reading.at(-1)?.depth === this.context.state.depth) {
      const { values, at, text } = this.reading.pop()!;
      values[at] = this.tidy(text);
    }
    this.separate(name);
  }

  result(): Record<string, string[]> {
    return Object.fromEntries(this.fields.map(({ name }, index) => [name, this.values[index]!]));
  }
}
