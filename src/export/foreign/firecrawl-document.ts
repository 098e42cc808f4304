import type { FirecrawlDocument } from "../../model/schemas/firecrawl";
import type { OtherUrl } from "../../tables/other-urls";
import type { ExportPage } from "../../tables/pages";
import { resolveUrl } from "../../web/url";
import { withHeadline } from "../article";

/** What a Firecrawl caller asked of each page. Images and attributes are among the crawl's `fields`. */
export interface Wanted {
  markdown: boolean;
  links: boolean;
  fields: Record<string, string>;
}

export const wantedOf = (formats: string[], fields: Wanted["fields"]): Wanted => ({
  markdown: formats.includes("markdown"),
  links: formats.includes("links"),
  fields,
});

/** Selectors for the metadata that a Firecrawl document has and that Sitewalk does not otherwise read. */
export const METADATA_FIELDS = {
  keywords: 'meta[name="keywords" i]@content',
  robots: 'meta[name="robots" i]@content',
  favicon: 'link[rel~="icon" i]@href',
};
export const IMAGE_FIELDS = { images: "img@src", lazyImages: "img@data-src" };
export const ATTRIBUTE_FIELD = "attribute";

const STATUS_NAMES: Record<number, string> = {
  400: "Bad Request",
  401: "Unauthorized",
  403: "Forbidden",
  404: "Not Found",
  410: "Gone",
  500: "Internal Server Error",
  502: "Bad Gateway",
  503: "Service Unavailable",
};

const EMPTY_IN_BROWSER = "The page stayed empty in the browser.";
const SCRIPTS_NOT_RUN = "The page is empty without JavaScript, which was not run.";

/** Whether a document is empty only because its page's scripts did not fill it in. */
export const needsJavaScript = ({ warning = "" }: FirecrawlDocument): boolean =>
  warning.includes(EMPTY_IN_BROWSER) || warning.includes(SCRIPTS_NOT_RUN);

/** `site_name` becomes `ogSiteName`. */
const openGraphName = (key: string): string =>
  `og_${key}`.replace(/[_:](\w)/g, (_, letter: string) => letter.toUpperCase());

function metadataOf(page: ExportPage): object {
  const { metadata, fields = {} } = page;
  const entries = [
    ...Object.entries(metadata?.openGraph ?? {}).flatMap(([key, value]) => [
      [openGraphName(key), value],
      [`og:${key}`, value],
    ]),
    ...Object.entries(metadata?.twitter ?? {}).map(([key, value]) => [`twitter:${key}`, value]),
    ...Object.keys(METADATA_FIELDS).map((name) => [name, fields[name]?.[0]]),
    ...Object.entries({
      title: page.title,
      description: page.description,
      language: page.language,
      author: metadata?.author,
      publishedTime: metadata?.published,
      modifiedTime: metadata?.modified,
      contentType: page.mediaType,
      numPages: page.pageCount,
    }),
  ];
  return Object.fromEntries(entries.filter(([, value]) => value));
}

function attributesOf(
  { fields }: Wanted,
  values: Record<string, string[]>,
): NonNullable<FirecrawlDocument["attributes"]> {
  return Object.entries(fields)
    .filter(([name]) => name.startsWith(ATTRIBUTE_FIELD))
    .map(([name, field]) => {
      const at = field.lastIndexOf("@");
      return { selector: field.slice(0, at), attribute: field.slice(at + 1), values: values[name] ?? [] };
    });
}

/** A page, or an HTTP error, as Firecrawl's Document. */
export function firecrawlDocument(
  answer: ExportPage | OtherUrl,
  wanted: Wanted,
  given: { sourceURL?: string; isRepeat?: boolean; warnings?: string[] } = {},
): FirecrawlDocument {
  const { url, status } = answer;
  const page = "reason" in answer ? null : answer;
  const sourceURL = given.sourceURL ?? page?.redirectChain[0]?.url ?? url;
  const values = page?.fields ?? {};
  const links = page?.links ? [...page.links.internal, ...page.links.external] : [];
  const images = Object.keys(IMAGE_FIELDS).flatMap((name) => values[name] ?? []);
  const attributes = attributesOf(wanted, values);
  const warnings = [...(given.warnings ?? []), ...(page?.cut ?? [])];
  if (page?.state === "needs-javascript") warnings.push(page.rendered ? EMPTY_IN_BROWSER : SCRIPTS_NOT_RUN);
  return {
    // The SDK's watcher tells documents apart by this.
    url: given.isRepeat ? sourceURL : url,
    ...(wanted.markdown && { markdown: page ? withHeadline(page) : "" }),
    html: page?.html,
    rawHtml: page?.rawHtml,
    ...(wanted.links && { links: [...new Set(links.map((link) => link.url))] }),
    ...(wanted.fields.images && { images: [...new Set(images.flatMap((src) => (src && resolveUrl(src, url)) || []))] }),
    ...(attributes.length > 0 && { attributes }),
    ...(warnings.length > 0 && { warning: warnings.join(" ") }),
    metadata: {
      ...(page ? metadataOf(page) : { error: STATUS_NAMES[status!] ?? `HTTP ${status}` }),
      sourceURL,
      url,
      statusCode: status,
    },
  };
}
