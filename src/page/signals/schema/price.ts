import type { Marks } from "../marks";

/** Whether a text may show a price, with any separators, rounded, or with its cents set apart. */
function shows(text: string, price: number): boolean {
  const forms = [price.toFixed(2), price, Math.floor(price), Math.round(price)].map((form) =>
    `${form}`.replace(".", ""),
  );
  const amounts = [...text.matchAll(/\d[\d.,']*/g), ...text.matchAll(/\d[\d.,\s]*/g)];
  return amounts.some(([amount]) => forms.includes(amount.replace(/\D/g, "")));
}

/** Compares the prices of a product's offers with the texts of the page that hold a price. */
export function comparePrices(offered: number[], shown: string[], marks: Marks): void {
  if (offered.length === 0 || shown.length === 0) return;
  if (!offered.slice(0, 50).some((price) => shown.some((text) => shows(text, price))))
    marks.add("schemaPrice", `the markup's price is ${offered[0]}, but the page shows ${shown[0]!.trim()}`);
}
