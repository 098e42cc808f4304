// n8n's Firecrawl node sends some of its form's fields as the form holds them, and not as the protocol has them.

type Fields = Record<string, unknown>;

const isFields = (value: unknown): value is Fields => typeof value === "object" && value !== null;

/** The form holds one header, as `{ key, value }`. */
function withHeader(options: Fields): Fields {
  const { headers } = options;
  if (!isFields(headers) || !("key" in headers)) return options;
  return { ...options, headers: headers.key ? { [String(headers.key)]: headers.value ?? "" } : {} };
}

/** A crawl has its formats twice: as the form holds them in `scrapeOptions`, and in the right shape beside that. */
function withFormats({ formats, ...body }: Fields, scrapeOptions: Fields): Fields {
  return { ...body, scrapeOptions: withHeader({ ...scrapeOptions, formats: formats ?? scrapeOptions.formats }) };
}

/** Gives the body that n8n's node means. The bodies of other callers are not changed. */
export function fromN8n(given: unknown): unknown {
  if (!isFields(given) || given.integration !== "n8n") return given;
  const { ignoreSitemap, ...rest } = given;
  const body: Fields = ignoreSitemap ? { ...rest, sitemap: "skip" } : rest;
  return isFields(body.scrapeOptions) ? withFormats(body, body.scrapeOptions) : withHeader(body);
}
