import type { Mark } from "../../../model/signals";
import type { Marks } from "../marks";
import { isNode, isSet, list, MOST_NODES, type Node, typesOf } from "./nodes";

const EVENT = /^(Business|Comedy|Dance|Education|Exhibition|Food|Music|Social|Sports|Theater)?Event$/;
const BUSINESS =
  /^(LocalBusiness|\w*Store|Restaurant|Hotel|Dentist|Bakery|CafeOrCoffeeShop|BarOrPub|AutoRepair|Plumber|Electrician|HairSalon)$/;

const AVAILABILITY =
  /(^|[/:])(BackOrder|Discontinued|InStock|InStoreOnly|LimitedAvailability|MadeToOrder|OnlineOnly|OutOfStock|PreOrder|PreSale|Reserved|SoldOut)\s*$/i;

/** Google's required properties for the types that need no more than a list. `a|b` is either. */
const REQUIRED: [RegExp, string[]][] = [
  [/^VideoObject$/, ["name", "thumbnailUrl", "uploadDate"]],
  [EVENT, ["name", "startDate", "location"]],
  [
    /^JobPosting$/,
    ["title", "description", "datePosted", "hiringOrganization", "jobLocation|applicantLocationRequirements"],
  ],
  [/^Recipe$/, ["name", "image"]],
  [BUSINESS, ["name", "address"]],
];
const ADVISED: [RegExp, string[]][] = [
  [/^(Article|NewsArticle|BlogPosting)$/, ["headline", "author", "datePublished", "image"]],
  [/^Organization$/, ["name", "url", "logo"]],
];

/** Properties that hold things in their own right. Others, such as `publisher` or `location`, only mention a thing. */
const HOLDERS = [
  "mainEntity",
  "hasPart",
  "video",
  "subjectOf",
  "event",
  "subEvent",
  "breadcrumb",
  "itemListElement",
  "item",
];
const MOST_NESTING = 4;

const lacking = (node: Node, names: string[]): string[] =>
  names.filter((name) => !name.split("|").some((key) => isSet(node[key]))).map((name) => name.replaceAll("|", " or "));

/** Checks structured data against Google's requirements. */
export class Checker {
  /** The usable prices of the offers that have been checked. */
  readonly prices: number[] = [];
  /** Nodes that share an `@id` are one thing. */
  private readonly byId = new Map<unknown, Node>();

  private readonly checked = new Set<Node>();
  /** The reviews and ratings that have been checked as part of what they rate. */
  private readonly attached = new Set<Node>();

  constructor(
    items: Node[],
    private readonly marks: Marks,
    /** Whether a URL is that of another page than the one being read. */
    private readonly isElsewhere: (url: string) => boolean,
  ) {
    for (const item of items) {
      const id = item["@id"];
      if (id) this.byId.set(id, Object.assign(this.byId.get(id) ?? Object.create(null), item));
    }
  }

  whole(node: Node): Node {
    return this.byId.get(node["@id"]) ?? node;
  }

  /** A property's nodes, without those that only refer to something defined elsewhere. */
  private children(node: Node, name: string): Node[] {
    return list(node[name])
      .slice(0, 200)
      .filter(isNode)
      .map((child) => this.whole(child))
      .filter((child) => !child["@id"] || this.byId.has(child["@id"]) || Object.keys(child).length > 2);
  }

  private require(mark: Mark, type: string, node: Node, names: string[]): void {
    const absent = lacking(node, names);
    if (absent.length > 0) this.marks.add(mark, `${type} has no ${absent.join(", no ")}`);
  }

  /** Whether a node only points to a product that has its own page, as a listing's items do. */
  isStub(node: Node): boolean {
    if (!typesOf(node).includes("Product") || isSet(node.offers)) return false;
    const url = list(node.url ?? node["@id"])[0];
    return typeof url === "string" && this.isElsewhere(url);
  }

  /** Checks the page's top-level nodes and what they hold. */
  checkAll(items: Node[]): void {
    for (const item of items) this.check(item, 0);
    // A graph may list a review beside the product that refers to it. What is left now belongs to nothing.
    for (const item of items) {
      if (this.attached.has(item)) continue;
      const type = typesOf(item).find((name) => name === "Review" || name === "AggregateRating");
      if (!type) continue;
      if (type === "Review") this.review(item);
      else this.rating(item);
      this.require("schemaRating", type, item, ["itemReviewed"]);
      this.requireOf("schemaRating", item, "itemReviewed", ["name"]);
    }
  }

  /** Requires properties of the nodes that a property holds. */
  private requireOf(mark: Mark, node: Node, property: string, names: string[]): void {
    for (const child of this.children(node, property)) this.require(mark, property, child, names);
  }

  private check(node: Node, depth: number): void {
    if (this.checked.has(node) || this.checked.size > MOST_NODES || this.isStub(node)) return;
    this.checked.add(node);
    for (const type of typesOf(node)) {
      // The products of a list are teasers, which get no rich result of their own.
      if ((type === "Product" || type === "ProductGroup") && depth < 2) this.product(type, node);
      if (type === "BreadcrumbList") this.breadcrumbs(node);
      if (EVENT.test(type)) this.venues(node, "location");
      if (type === "JobPosting") {
        this.venues(node, "jobLocation");
        this.requireOf("schemaRequired", node, "hiringOrganization", ["name"]);
      }
      for (const [types, names] of REQUIRED) if (types.test(type)) this.require("schemaRequired", type, node, names);
      if (depth > 1) continue;
      for (const [types, names] of ADVISED) if (types.test(type)) this.require("schemaRecommended", type, node, names);
    }
    for (const review of [...this.children(node, "review"), ...this.children(node, "reviews")]) this.review(review);
    for (const rating of this.children(node, "aggregateRating")) this.rating(rating);
    // A trail's items only name other pages.
    if (depth === MOST_NESTING || typesOf(node).includes("BreadcrumbList")) return;
    for (const property of HOLDERS) {
      const step = property === "itemListElement" ? 2 : 1;
      for (const child of this.children(node, property)) this.check(child, Math.min(depth + step, MOST_NESTING));
    }
  }

  private product(type: string, node: Node): void {
    const isWhole = type === "Product" && !node.isVariantOf;
    this.require("schemaProduct", type, node, isWhole ? ["name", "offers|review|aggregateRating"] : ["name"]);
    for (const product of [node, ...this.children(node, "hasVariant")]) {
      const offers = this.children(product, "offers");
      for (const offer of offers) this.offer(offer);
      const isForSale = offers.some((offer) => !typesOf(offer).includes("AggregateOffer"));
      if (isForSale && !isSet(product.image) && !isSet(node.image) && !node.isVariantOf)
        this.marks.add("schemaProduct", "Product has no image, which a merchant listing requires");
    }
  }

  /** A place needs an address, unless it is online. */
  private venues(node: Node, property: string): void {
    const places = this.children(node, property).filter((place) => !typesOf(place).includes("VirtualLocation"));
    const isOnlyNamed = list(node[property]).some((place) => typeof place === "string" && /^(?!http)./.test(place));
    if (isOnlyNamed || places.some((place) => !isSet(place.address) && !typesOf(place).includes("PostalAddress")))
      this.marks.add("schemaRequired", `${typesOf(node)[0]}'s ${property} has no address`);
  }

  private review(node: Node): void {
    this.attached.add(node);
    this.requireOf("schemaRating", node, "author", ["name"]);
    this.require("schemaRating", "Review", node, ["author", "reviewRating"]);
    this.requireOf("schemaRating", node, "reviewRating", ["ratingValue"]);
    for (const rating of this.children(node, "reviewRating")) this.scale(rating);
  }

  private rating(node: Node): void {
    this.attached.add(node);
    this.require("schemaRating", "AggregateRating", node, ["ratingValue", "ratingCount|reviewCount"]);
    this.scale(node);
  }

  /** Google takes the scale to end at 5 unless it is given. A value such as "60%" or "6/10" brings its own. */
  private scale(rating: Node): void {
    const numberOf = (name: string, absent: number): number => {
      const value = list(rating[name])[0];
      if (typeof value === "number") return value;
      return typeof value === "string" && value.trim() ? Number(value.replace(",", ".")) : absent;
    };
    const [value, worst, best] = [
      numberOf("ratingValue", Number.NaN),
      numberOf("worstRating", 1),
      numberOf("bestRating", 5),
    ];
    if (value > best || value < worst)
      this.marks.add("schemaRating", `ratingValue ${value} is outside its scale of ${worst} to ${best}`);
  }

  private offer(offer: Node): void {
    const specification = this.children(offer, "priceSpecification")[0];
    const isRange = typesOf(offer).includes("AggregateOffer");
    const price = list(isRange ? (offer.lowPrice ?? offer.price) : (offer.price ?? specification?.price))[0];
    const currency = list(offer.priceCurrency ?? specification?.priceCurrency)[0];
    if (!isSet(price)) this.marks.add("schemaOffer", isRange ? "AggregateOffer has no lowPrice" : "Offer has no price");
    else if (!/^\s*\d+(\.\d+)?\s*$/.test(JSON.stringify(price).replaceAll('"', "")))
      this.marks.add("schemaOffer", `the price ${JSON.stringify(price)} is not a plain number`);
    else if (Number(price) === 0) {
      if (!isRange) this.marks.add("schemaOffer", "the price is 0, which a merchant listing does not allow");
    } else if (!(typeof currency === "string" && /^[A-Z]{3}$/i.test(currency)))
      this.marks.add("schemaOffer", "Offer has no three-letter priceCurrency");
    else this.prices.push(Number(price));
    const availability = list(offer.availability)[0];
    if (typeof availability === "string" && availability && !AVAILABILITY.test(availability))
      this.marks.add("schemaOffer", `the availability "${availability}" is none of schema.org's, such as InStock`);
  }

  private breadcrumbs(node: Node): void {
    const steps = this.children(node, "itemListElement");
    if (!isSet(node.itemListElement)) this.marks.add("schemaBreadcrumb", "BreadcrumbList has no itemListElement");
    else if (list(node.itemListElement).flat().length === 1)
      this.marks.add("shortTrail", "the trail has only one step");
    steps.forEach((step, at) => {
      const named = {
        position: step.position,
        item: step.item,
        name:
          step.name ??
          list(step.item)
            .filter(isNode)
            .map((item) => this.whole(item).name)[0],
      };
      this.require(
        "schemaBreadcrumb",
        `breadcrumb ${at + 1}`,
        named,
        at < steps.length - 1 ? ["position", "name", "item"] : ["position", "name"],
      );
    });
  }
}
