import type { Attributes } from "./attributes";
import type { Observer, PassContext } from "./observer";
import { line } from "./text";

/** An item, in the JSON form of the HTML standard. */
interface Item {
  type: string[];
  properties: Record<string, (string | Item)[]>;
}

interface OpenProperty {
  depth: number;
  item: Item;
  names: string[];
  text: string;
}

const MOST_VALUES = 5000;
const MOST_NESTING = 16;
const VALUE_LENGTH = 2000;

const tokens = (text: string | undefined): string[] => line(text, 500)?.split(" ", 5) ?? [];

export class MicrodataReader implements Observer {
  readonly items: Item[] = [];
  private readonly scopes: { depth: number; item: Item }[] = [];
  private readonly properties: OpenProperty[] = [];
  private values = 0;

  constructor(private readonly context: PassContext) {}

  private add({ properties }: Item, names: string[], value: string | Item): void {
    for (const name of names) {
      if (Object.hasOwn(properties, name)) properties[name]!.push(value);
      else if (name !== "__proto__") properties[name] = [value];
    }
  }

  private valueOf(name: string, attributes: Attributes): string | null {
    const address = attributes.href ?? attributes.get("src");
    const written =
      attributes.get("content") ?? attributes.get("datetime") ?? (name === "li" ? undefined : attributes.get("value"));
    if (written !== undefined) return line(written, VALUE_LENGTH) ?? "";
    return address === undefined ? null : (this.context.resolve(address) ?? line(address, 200));
  }

  open(name: string, attributes: Attributes): void {
    const isItem = attributes.has("itemscope");
    if (!isItem && (this.scopes.length === 0 || !attributes.has("itemprop"))) return;
    if (this.values++ >= MOST_VALUES || this.scopes.length + this.properties.length >= MOST_NESTING) return;
    const { depth } = this.context.state;
    const owner = this.scopes.at(-1)?.item;
    const names = tokens(attributes.get("itemprop"));
    if (isItem) {
      const item: Item = { type: tokens(attributes.get("itemtype")), properties: {} };
      // Under one name only: an item repeated at each level would grow exponentially as JSON.
      if (owner && names.length > 0) this.add(owner, names.slice(0, 1), item);
      else this.items.push(item);
      this.scopes.push({ depth, item });
      return;
    }
    const value = this.valueOf(name, attributes);
    if (value === null) this.properties.push({ depth, item: owner!, names, text: "" });
    else this.add(owner!, names, value);
  }

  text(text: string): void {
    for (const property of this.properties) if (property.text.length < 4 * VALUE_LENGTH) property.text += text;
  }

  close(): void {
    if (this.scopes.length === 0) return;
    const { depth } = this.context.state;
    if (this.properties.at(-1)?.depth === depth) {
      const { item, names, text } = this.properties.pop()!;
      this.add(item, names, line(text, VALUE_LENGTH) ?? "");
    }
    if (this.scopes.at(-1)!.depth === depth) this.scopes.pop();
  }
}
