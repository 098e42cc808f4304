import { useEffect, useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";
import type { QueryOf } from "../../../client/types";
import type { PageList } from "../../../tables/schemas";
import { api } from "../../core/api";
import { useCell } from "../../core/cell";
import { epoch } from "../../core/load";
import type { Row } from "../../core/url-states";

const BLOCK = 100;
const MOST_BLOCKS = 30;
/** While the scrollbar is dragged, the rows that fly past are not asked for. */
const SETTLE_MS = 60;

interface Blocks {
  rows: Map<number, Row[]>;
  /** The version at which each block was last asked for. */
  asked: Map<number, string>;
  stop: AbortController;
  head?: Omit<PageList, "pages">;
  error?: Error;
}

export interface Ranges {
  head: Blocks["head"];
  error: Error | undefined;
  /** The last list is still shown, since the new one has not answered. */
  isStale: boolean;
  rowAt(index: number): Row | undefined;
}

/** A long list, of which only the blocks around rows `from` to `to` are fetched and kept. A new `tick` fetches them anew. */
export function useRanges(
  id: string,
  query: QueryOf<"GET /api/crawls/:id/pages">,
  from: number,
  to: number,
  tick: number,
): Ranges {
  const [, redraw] = useState({});
  const version = `${useCell(epoch)} ${tick}`;
  const blocks = useMemo(
    (): Blocks => ({ rows: new Map(), asked: new Map(), stop: new AbortController() }),
    [id, JSON.stringify(query)],
  );
  useEffect(() => () => blocks.stop.abort(), [blocks]);
  const [first, last] = [Math.floor(from / BLOCK), Math.floor(to / BLOCK)];

  async function fetchBlock(block: number): Promise<void> {
    blocks.asked.set(block, version);
    try {
      const { pages, ...head } = await api.call("GET /api/crawls/:id/pages", {
        id,
        query: { ...query, offset: block * BLOCK, limit: BLOCK },
        signal: blocks.stop.signal,
      });
      // An earlier answer must not replace a later one.
      if (blocks.asked.get(block) !== version && blocks.rows.has(block)) return;
      Object.assign(blocks, { head, error: undefined }).rows.set(block, pages);
      const farthest = [...blocks.rows.keys()].sort((a, b) => Math.abs(a - block) - Math.abs(b - block));
      for (const far of farthest.slice(MOST_BLOCKS)) {
        blocks.rows.delete(far);
        blocks.asked.delete(far);
      }
    } catch (error) {
      blocks.asked.delete(block);
      blocks.error = error as Error;
    }
    if (!blocks.stop.signal.aborted) redraw({});
  }

  useLayoutEffect(() => {
    const fetchMissing = (): void => {
      for (let block = first; block <= last; block++) if (blocks.asked.get(block) !== version) fetchBlock(block);
    };
    if (!blocks.head) return fetchMissing();
    const timer = setTimeout(fetchMissing, SETTLE_MS);
    return () => clearTimeout(timer);
  }, [blocks, first, last, version]);

  const shown = useRef(blocks);
  if (blocks.head || blocks.error) shown.current = blocks;
  const { head, error, rows } = shown.current;
  return {
    head,
    error,
    isStale: shown.current !== blocks,
    rowAt: (index) => rows.get(Math.floor(index / BLOCK))?.[index % BLOCK],
  };
}
