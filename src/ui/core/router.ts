import { useEffect } from "preact/hooks";
import { type Query, withQuery } from "./api";
import { Cell, useCell } from "./cell";

const RESTORE_MS = 60_000;
const USER_EVENTS = ["wheel", "pointerdown", "keydown"];

export const address = new Cell(new URL(location.href));

/** The question to ask before the view is left, while it has edits that are not saved. */
export const leavingQuestion = new Cell<string | null>(null);

const mayLeave = (): boolean => leavingQuestion.value === null || confirm(leavingQuestion.value);

export function navigate(to: string, { replace = false } = {}): void {
  if (replace) history.replaceState(history.state, "", to);
  else {
    saveScroll();
    history.pushState(null, "", to);
    scrollTo(0, 0);
  }
  address.set(new URL(location.href));
}

/** The address's query, and a way to change parts of it without a new history entry. */
export function useQuery(): [Record<string, string | undefined>, (change: Query) => void] {
  const query = Object.fromEntries(useCell(address).searchParams);
  const change = (parts: Query): void => {
    const { pathname, searchParams } = address.value;
    navigate(withQuery(pathname, { ...Object.fromEntries(searchParams), ...parts }), { replace: true });
  };
  return [query, change];
}

export function useTitle(...parts: (string | undefined)[]): void {
  const title = [...parts, "Sitewalk"].filter(Boolean).join(" · ");
  useEffect(() => {
    document.title = title;
  }, [title]);
}

/** When the user last scrolled, pointed or typed. */
let usedAt = 0;

const saveScroll = (): void => history.replaceState({ ...history.state, top: scrollY }, "");

/**
 * Restores the scroll position once the page is tall enough, unless the user has started to use it. The browser would
 * try before the view's data has come.
 */
function restoreScroll(): void {
  const top: number = history.state?.top ?? 0;
  const [href, began] = [location.href, performance.now()];
  const attempt = (): void => {
    if (location.href !== href || usedAt > began || performance.now() > began + RESTORE_MS) return;
    if (document.documentElement.scrollHeight - innerHeight >= top - 1) scrollTo(0, top);
    else requestAnimationFrame(attempt);
  };
  requestAnimationFrame(attempt);
}

function followLink(event: MouseEvent): void {
  const link = (event.target as Element).closest("a");
  const href = link?.getAttribute("href");
  const isPlain = !(event.button || event.metaKey || event.ctrlKey || event.shiftKey || event.altKey);
  if (!isPlain || event.defaultPrevented || !href?.startsWith("/") || link!.hasAttribute("target")) return;
  event.preventDefault();
  if (mayLeave()) navigate(href);
}

export function startRouter(): void {
  history.scrollRestoration = "manual";
  let timer: ReturnType<typeof setTimeout> | undefined;
  addEventListener("scroll", () => {
    clearTimeout(timer);
    timer = setTimeout(saveScroll, 400);
  });
  for (const type of USER_EVENTS) addEventListener(type, () => (usedAt = performance.now()), { passive: true });
  addEventListener("click", followLink);
  addEventListener("beforeunload", (event) => leavingQuestion.value !== null && event.preventDefault());
  addEventListener("popstate", () => {
    clearTimeout(timer);
    // The browser has already gone back, so staying means coming forward again.
    if (!mayLeave()) return history.pushState(null, "", address.value);
    address.set(new URL(location.href));
    restoreScroll();
  });
  if (history.state?.top) restoreScroll();
}
