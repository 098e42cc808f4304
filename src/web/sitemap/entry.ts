import { decodeXML } from "entities/decode";
import { XMLParser } from "fast-xml-parser";
import type { SitemapEntry } from "../../model/site";

/** fast-xml-parser's ordered form: the one key that is not `:@` is the element's name. */
type XmlNode = Record<string, unknown> & { ":@"?: Record<string, string> };

interface XmlElement {
  name: string;
  text: string;
  attribute(name: string): string;
}

export const isAbsolute = (text: string): boolean => /^https?:\/\/\S/i.test(text);

export const plainEntry = (loc: string, isSitemap = false): SitemapEntry => ({
  loc,
  isSitemap,
  priority: null,
  lastmod: null,
  alternates: [],
});

// Entities stay unexpanded, so a DOCTYPE can do nothing; only XML's own references are decoded.
const parser = new XMLParser({
  preserveOrder: true,
  ignoreAttributes: false,
  attributeNamePrefix: "",
  processEntities: false,
  parseTagValue: false,
  trimValues: false,
  cdataPropName: "#cdata",
  jPath: false,
});

function textOf(nodes: XmlNode[]): string {
  let text = "";
  for (const node of nodes) {
    if (typeof node["#text"] === "string") text += decodeXML(node["#text"]);
    else if (node["#cdata"]) text += (node["#cdata"] as XmlNode[])[0]?.["#text"] ?? "";
  }
  return text.trim();
}

/** Parses an entry into a flat list: its own element, then its children. */
function elementsOf(xml: string, prefix: string): XmlElement[] {
  const elements: XmlElement[] = [];
  function collect(nodes: XmlNode[], levels: number): void {
    for (const node of nodes) {
      const key = Object.keys(node)[0]!;
      if (key[0] === "#" || !Array.isArray(node[key])) continue;
      const name = (key.startsWith(prefix) ? key.slice(prefix.length) : key).toLowerCase();
      const attribute = (wanted: string): string => decodeXML(node[":@"]?.[wanted] ?? "").trim();
      elements.push({ name, text: textOf(node[key]), attribute });
      if (levels) collect(node[key], levels - 1);
    }
  }
  try {
    collect(parser.parse(xml), 1);
  } catch {
    // The parser gives up on markup such as a stray "<". That usually comes after the address, so try again up to
    // there.
    const end = /<\/(\w{1,20}:)?(loc|link)>/i.exec(xml);
    if (end && end.index + end[0].length < xml.length)
      return elementsOf(xml.slice(0, end.index + end[0].length), prefix);
  }
  return elements;
}

function priorityOf(text: string): number | null {
  const priority = text ? Number(text.replace(",", ".")) : Number.NaN;
  return priority >= 0 && priority <= 1 ? priority : null;
}

/** Reads a `url` or `sitemap` element. A damaged one may hold several addresses, or an address without `loc`. */
export function sitemapEntries(xml: string, prefix: string, isSitemap: boolean): SitemapEntry[] {
  const elements = elementsOf(xml, prefix);
  const entries = [plainEntry("", isSitemap)];
  for (const { name, text, attribute } of elements) {
    const entry = entries.at(-1)!;
    if (name === "loc" && entry.loc) entries.push(plainEntry(text, isSitemap));
    else if (name === "loc") entry.loc = text;
    else if (name === "lastmod") entry.lastmod = text || null;
    else if (name === "priority") entry.priority = priorityOf(text);
    else if (name.endsWith("link") && attribute("hreflang") && attribute("href")) {
      entry.alternates.push({ lang: attribute("hreflang"), url: attribute("href") });
    }
  }
  if (!entries[0]!.loc && isAbsolute(elements[0]?.text ?? "")) entries[0]!.loc = elements[0]!.text;
  return entries.filter((entry) => entry.loc);
}

/** An RSS `item` or an Atom `entry`. */
export function feedEntries(xml: string, prefix: string): SitemapEntry[] {
  const elements = elementsOf(xml, prefix);
  const text = (name: string): string | undefined => elements.find((one) => one.name === name && one.text)?.text;
  const link = elements.find(
    ({ name, attribute }) => name === "link" && attribute("href") && /^(alternate)?$/.test(attribute("rel")),
  );
  const guid = text("guid") ?? "";
  const loc = text("link") ?? link?.attribute("href") ?? (isAbsolute(guid) ? guid : "");
  const lastmod =
    text("updated") ?? text("modified") ?? text("pubdate") ?? text("dc:date") ?? text("published") ?? null;
  return loc ? [{ ...plainEntry(loc), lastmod }] : [];
}
