import type { RefObject } from "preact";
import { useLayoutEffect, useState } from "preact/hooks";

const SPARE_ROWS = 12;

/** The rows of a table's body that are in or near the window. The style sheet's `--row` is their height. */
export function useWindow(body: RefObject<HTMLElement | null>): { from: number; to: number } {
  const [range, setRange] = useState({ from: 0, to: 40 });
  useLayoutEffect(() => {
    const measure = (): void => {
      if (!body.current) return;
      const height = Number.parseFloat(getComputedStyle(body.current).getPropertyValue("--row"));
      const top = Math.floor(-body.current.getBoundingClientRect().top / height);
      const [from, to] = [
        Math.max(0, top - SPARE_ROWS),
        Math.max(0, top + Math.ceil(innerHeight / height)) + SPARE_ROWS,
      ];
      setRange((last) => (last.from === from && last.to === to ? last : { from, to }));
    };
    measure();
    addEventListener("scroll", measure);
    addEventListener("resize", measure);
    return () => {
      removeEventListener("scroll", measure);
      removeEventListener("resize", measure);
    };
  });
  return range;
}
