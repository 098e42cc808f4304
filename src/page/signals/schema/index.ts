import type { PageData } from "../../../model/page";
import type { Signals } from "../../../model/signals";
import { urlKey } from "../../../web/url";
import type { PassContext } from "../../observer";
import { excerpt, type Marks } from "../marks";
import { isNode, itemsOf, list, MOST_NODES, nodeOfMicrodata, typesOf } from "./nodes";
import { comparePrices } from "./price";
import { Checker } from "./requirements";

export function checkJsonLd(text: string, marks: Marks): void {
  try {
    if (text.trim()) JSON.parse(text);
  } catch (error) {
    marks.add("schemaParse", (error as Error).message);
  }
}

interface Surroundings {
  context: PassContext;
  canonical: string | null;
  /** The date in the page's meta tags. */
  published: string | undefined;
  /** The types of microdata and RDFa. */
  otherTypes: string[];
  /** The texts of the page that hold a price. */
  shownPrices: string[];
}

/** Checks a page's JSON-LD and microdata, and says what they describe. */
export function readSchema(
  schema: PageData["schema"],
  { context, canonical, published, otherTypes, shownPrices }: Surroundings,
  marks: Marks,
): Pick<Signals, "schema" | "product"> {
  if (schema.jsonLd.length === 0 && otherTypes.length === 0) return {};
  const written = itemsOf(schema.jsonLd, false, marks).slice(0, MOST_NODES);
  const own = [context.url, canonical ?? context.url].map(urlKey);
  const checker = new Checker(written, marks, (url) => !own.includes(urlKey(context.resolve(url) ?? context.url)));
  const all = [...written, ...written.flatMap((item) => list(item.mainEntity).slice(0, 3).filter(isNode))].map((item) =>
    checker.whole(item),
  );
  const items = all.filter((item) => !checker.isStub(item));
  // With `itemref`, an item takes properties from elsewhere in the page, which the reader does not follow.
  const microdata = schema.microdata.length === 0 || context.html.includes("itemref") ? [] : schema.microdata;
  checker.checkAll([...new Set(items), ...microdata.slice(0, MOST_NODES).map(nodeOfMicrodata)]);
  comparePrices(checker.prices, shownPrices, marks);

  const dated = items.find(
    (item) => /Article|Posting/.test(typesOf(item).join()) && typeof item.datePublished === "string",
  );
  if (
    published &&
    dated &&
    Math.abs(Date.parse(published) - Date.parse(dated.datePublished as string)) > 2 * 86_400_000
  ) {
    marks.add("datesDisagree", `article:published_time is ${published}, datePublished is ${dated.datePublished}`);
  }
  const types = [...items.flatMap(typesOf), ...otherTypes];
  const products = types.filter((type) => type === "Product").length;
  const name = items.find((item) => typesOf(item).some((type) => type.startsWith("Product")))?.name;
  // A listing marks up each of its products.
  return {
    schema: [...new Set(products > 3 || items.length < all.length ? ["ItemList", ...types] : types)].slice(0, 20),
    product: typeof name === "string" ? excerpt(name, 80) : undefined,
  };
}
