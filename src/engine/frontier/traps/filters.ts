/** What shops filter by. Words that also name a tree's levels, such as "category", "type" and "year", are left out. */
const NAMES =
  "filter|sort|colou?r|size|brand|manufacturer|price|material|fabric|fit|style|pattern|gender|rating|width|length|" +
  "farbe|groesse|marke|hersteller|preis|couleur|taille|marque|prix|talla|marca|precio|colore|taglia|kleur|maat|merk";
const NAMED = new RegExp(`/(${NAMES})[-_=:/][^/]`, "i");
const FILTER = new RegExp(`^(${NAMES})[-_=:/]`, "i");
const JOINED = /^[a-z]+[-_=:]./i;
const ENDING = /(\/page[-/]?\d+)?(\/|\.html?)?$/i;

export const namesFilter = (path: string): boolean => NAMED.test(path);

const nameOf = (filter: string): string | undefined => FILTER.exec(filter)?.[1];

/** The last segments, as far as each reads like `color-red`. */
const joined = (segments: string[]): string[] => segments.slice(segments.findLastIndex((it) => !JOINED.test(it)) + 1);

/** The last segments in twos, as `color/red` is. The first segment of all is the empty one before the root. */
function paired(segments: string[]): string[] {
  const pairs: string[] = [];
  for (let at = segments.length - 2; at > 0; at -= 2) pairs.unshift(`${segments[at]}/${segments[at + 1]}`);
  return pairs;
}

/** The filters that a path may end in, and what comes before them. Two of them must have known names. */
export function pathFilters(path: string): { base: string; filters: string[] } | null {
  if (!namesFilter(path)) return null;
  const bare = path.replace(ENDING, "");
  const segments = bare.split("/");
  for (const filters of [joined(segments), paired(segments)]) {
    const known = new Set(filters.flatMap((filter) => nameOf(filter) ?? [])).size;
    if (known > 1) return { base: bare.slice(0, -filters.join("/").length - 1), filters };
  }
  return null;
}
