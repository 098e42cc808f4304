import { article, links, redirect, serve } from "./sites";
import { until } from "./until";

export const SIZE = 150;

/** A tree of pages with some redirects and dead links. `onPage` may hold an answer up. */
export function treeSite(onPage = () => {}) {
  return serve(async (_, path) => {
    const [, kind, number] = /^\/(?:(p|old)(\d+))?$/.exec(path) ?? [];
    if (path !== "/" && !kind) return;
    const n = Number(number ?? 0);
    if (kind === "old") return redirect(`/p${n}`);
    await onPage(n);
    const children = [1, 2, 3].map((k) => n * 3 + k).filter((child) => child < SIZE);
    return article(
      `page ${n}`,
      links(...children.map((child) => (child % 7 ? `/p${child}` : `/old${child}`)), `/dead${n % 5}`),
    );
  });
}

/** What two crawls of one site must agree on. */
export const substance = ({ pages, otherUrls, findings }) => ({
  pages: pages.map(({ responseMs: _, ...page }) => page),
  otherUrls,
  findings: findings.filter((finding) => finding.rule !== "slow-response"),
});

export function gate() {
  const state = { isReached: false, isOpen: false };
  state.wait = async () => {
    for (state.isReached = true; !state.isOpen; ) await scheduler.wait(5);
  };
  state.reached = () => until(() => state.isReached);
  return state;
}
