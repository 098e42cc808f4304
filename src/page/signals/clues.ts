import type { Clues } from "../../model/signals";
import type { Attributes } from "../attributes";

const PRICE = /[$€£¥₹]\s?\d|\d\s?(€|kr\b|zł|円)|\b(USD|EUR|GBP|CHF|Rs\.?)\s?\d/;
const BUY =
  /add(ed)?[ _-]?to[ _-]?(my |shopping )?(cart|bag|basket|trolley)|buy (it )?now|in den warenkorb|ajouter au panier|añadir a(l carrito| la cesta)|aggiungi al carrello|in winkelwagen|カートに/i;
const CARD = /product[-_]{0,2}(card|item|tile|block|thumb)|(card|grid|item)[-_]{1,2}product|(^| )type-product /i;
const FILTER = /^(sort|order_?by|filter|facet)/i;
/** Characters of running text past which counting stops. */
const MOST_PROSE = 5000;

/** Counts what shops and articles typically have. */
export class ClueCounter {
  readonly clues: Clues = {};

  add(clue: keyof Clues): void {
    this.clues[clue] = (this.clues[clue] ?? 0) + 1;
  }

  text(text: string): void {
    if (text.length < 80) {
      if (text.length > 1 && /\d/.test(text) && PRICE.test(text)) this.add("prices");
    } else if ((this.clues.prose ?? 0) < MOST_PROSE) {
      const { length } = text.trim();
      if (length >= 80) this.clues.prose = (this.clues.prose ?? 0) + length;
    }
  }

  container(classes: string): void {
    if (classes.includes("roduct") && CARD.test(classes)) this.add("cards");
    else if (classes.includes("byline") || classes.includes("author")) this.add("byline");
  }

  /** A button's text, name or value. */
  button(label: string): void {
    if (BUY.test(label)) this.add("buyButtons");
  }

  field(attributes: Attributes): void {
    const name = attributes.get("name") ?? "";
    const type = attributes.get("type");
    const value = attributes.get("value") ?? "";
    if (type === "submit") this.button(value);
    else if (FILTER.test(name)) this.add("filters");
  }
}
