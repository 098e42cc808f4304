import type { Skipped } from "./schemas/summary";
import { counted } from "./wording";

const SHOWN_PATTERNS = 3;

const SENTENCES: Record<Skipped["kind"], (urls: string, which: string) => string> = {
  view: (urls, which) =>
    `Skipped ${urls} whose samples only filtered, sorted or repeated other pages (${which}); \`allViews\` fetches them.`,
  tool: (urls, which) =>
    `Skipped ${urls} whose samples were noindex, tool pages or all alike (${which}); \`allViews\` fetches them.`,
  action: (urls, which) =>
    `Skipped ${urls} that would act on the site, as logging out or filling a cart does (${which}).`,
};

/** A sentence for each kind of URL that a crawl skipped. It may hold text from the site, and names options in backticks. */
export function skippedSentences(skipped: Skipped[] = []): string[] {
  return (Object.keys(SENTENCES) as Skipped["kind"][]).flatMap((kind) => {
    const families = skipped.filter((family) => family.kind === kind);
    if (families.length === 0) return [];
    const total = families.reduce((sum, family) => sum + family.urls, 0);
    const shown = families.slice(0, SHOWN_PATTERNS).map(({ pattern, example }) => pattern ?? `such as ${example}`);
    const more = families.length > SHOWN_PATTERNS ? " and more" : "";
    return SENTENCES[kind](counted(total, "URL"), shown.join(", ") + more);
  });
}
