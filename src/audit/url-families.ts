import { NO_URL, type UrlIndex } from "../model/urls";
import { isLanguage } from "./language-codes";

/** A path segment or a parameter's value that could be a currency's or a language's code, such as EUR or pt-br. */
const CODE = /(?<=[/=])([a-z]{3}|([a-z]{2})(?:[-_][a-z]{2})?)(?=$|[/?&])/gi;
const MOST_FAMILIES = 1000;

let currencies: Set<string> | undefined;

function isCurrency(code: string): boolean {
  currencies ??= new Set(Intl.supportedValuesOf("currency"));
  return currencies.has(code.toUpperCase());
}

/** A URL with a star in place of its last currency or language code, or null if it has none. */
export function switcherPattern(url: string): string | null {
  const start = url.indexOf("/", 8);
  const code = [...url.slice(start).matchAll(CODE)].findLast(([all, , language]) =>
    language ? isLanguage(language.toLowerCase()) : isCurrency(all),
  );
  return code ? `${url.slice(0, start + code.index)}*${url.slice(start + code.index + code[0].length)}` : null;
}

/** Groups the failing and redirecting URLs that one currency or language switcher makes, such as /EUR and /USD. */
export class UrlFamilies {
  private byId: Map<number, number[]> | undefined;

  constructor(private readonly site: { urls: UrlIndex }) {}

  /** The ids of a URL's family, its own included. A URL without relatives has none. */
  of(id: number): number[] | undefined {
    this.byId ??= this.find();
    return this.byId.get(id);
  }

  private find(): Map<number, number[]> {
    const { urls } = this.site;
    const families = new Map<string, number[]>();
    for (let id = 0; id < urls.size && families.size < MOST_FAMILIES; id++) {
      const state = urls.state(id);
      const pattern =
        (state === "error" || state === "redirect") && urls.from(id) !== NO_URL && switcherPattern(urls.url(id));
      if (!pattern) continue;
      const key = `${urls.status(id)} ${urls.from(id)} ${pattern}`;
      if (!families.get(key)?.push(id)) families.set(key, [id]);
    }
    return new Map(
      [...families.values()].flatMap((ids) => (ids.length > 1 ? ids.map((id) => [id, ids] as const) : [])),
    );
  }
}
