import type { ReadOptions } from "../model/page";
import { Problem } from "../model/problem";

/** The attributes by which HTMLRewriter tells the pass what the user's selectors matched. */
export const KEEP_MARK = "data-sitewalk-keep";
export const DROP_MARK = "data-sitewalk-drop";
export const FIELD_MARK = "data-sitewalk-fields";
export const ITEM_MARK = "data-sitewalk-item";

export interface Field {
  name: string;
  selector: string;
  attribute: string | null;
}

export function fieldsOf(options: ReadOptions): Field[] {
  return Object.entries(options.fields ?? {}).map(([name, text]) => {
    const match = /@([\w:.-]+)$/.exec(text.trim());
    const selector = text.trim().slice(0, match?.index);
    return { name, selector, attribute: match ? match[1]!.toLowerCase() : null };
  });
}

function markers(options: ReadOptions): [selector: string, mark: (element: Element) => unknown][] {
  const marking = (name: string, selectors: string[] = []): ReturnType<typeof markers> =>
    selectors.map((selector) => [selector, (element) => element.setAttribute(name, "")]);
  const fields: ReturnType<typeof markers> = fieldsOf(options).map(({ selector }, index) => [
    selector,
    (element) => element.setAttribute(FIELD_MARK, `${element.getAttribute(FIELD_MARK) ?? ""} ${index}`),
  ]);
  const items = marking(ITEM_MARK, options.item ? [options.item] : []);
  return [...marking(KEEP_MARK, options.keep), ...marking(DROP_MARK, options.drop), ...items, ...fields];
}

/** Throws a `Problem` for a selector that cannot be run. */
export function checkReadOptions(options: ReadOptions): void {
  if (options.item && fieldsOf(options).length === 0)
    throw new Problem("invalid", "`item` groups extracted fields, so name at least one with `fields`.");
  for (const [selector] of markers(options)) {
    try {
      new HTMLRewriter().on(selector, {});
    } catch {
      throw new Problem(
        "invalid",
        `The selector "${selector}" cannot be run: use names, classes, ids, attributes, ">", ":not" and ":nth-child", but not "+", "~", ":has", ":is" or ":last-child".`,
      );
    }
  }
}

/** Each match costs a callback and lengthens the page. */
const MOST_MATCHES = 50_000;

/** The page with the selectors' matches marked, or null where HTMLRewriter gives up on it. */
export async function markSelected(html: string, options: ReadOptions): Promise<string | null> {
  const all = markers(options);
  if (all.length === 0) return html;
  try {
    const rewriter = new HTMLRewriter();
    let matches = 0;
    for (const [selector, mark] of all) {
      rewriter.on(selector, {
        element(element) {
          if (++matches > MOST_MATCHES) throw new RangeError("Too many matches");
          mark(element);
        },
      });
    }
    return await rewriter.transform(new Response(html)).text();
  } catch {
    return null;
  }
}
