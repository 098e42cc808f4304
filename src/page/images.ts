import type { Attributes } from "./attributes";

const LAZY = ["data-src", "data-lazy-src", "data-original", "data-lazy", "data-lazyload"];
const MOST_CANDIDATES = 100;

/** The URLs of a `srcset`. A URL may hold commas; only those at its end separate. */
export function srcsetUrls(srcset: string | undefined): string[] {
  const urls: string[] = [];
  if (!srcset) return urls;
  const candidate = /[^\s,]\S*/g;
  for (let match = candidate.exec(srcset); match && urls.length < MOST_CANDIDATES; match = candidate.exec(srcset)) {
    let end = match[0].length;
    while (match[0][end - 1] === ",") end--;
    urls.push(match[0].slice(0, end));
    if (end < match[0].length) continue;
    candidate.lastIndex = srcset.indexOf(",", candidate.lastIndex) + 1 || srcset.length;
  }
  return urls;
}

const isAddress = (value: string | undefined): value is string => !!value && !value.startsWith("data:");

/** The picture that an `img` shows once its lazy loader has run. */
export function imageSource(attributes: Attributes): string | null {
  for (const name of LAZY) {
    const value = attributes.get(name);
    if (isAddress(value) && /[./]/.test(value)) return value;
  }
  const lazySet = attributes.get("data-srcset") ?? attributes.get("data-lazy-srcset");
  const source = attributes.get("src");
  if (!lazySet && isAddress(source)) return source;
  return srcsetUrls(lazySet ?? attributes.get("srcset")).findLast(isAddress) ?? null;
}
