import { useEffect, useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";
import { api } from "../../core/api";
import { useCell } from "../../core/cell";
import type { List, TableRow } from "../../core/lists";
import { epoch, JOB_WAIT_MS } from "../../core/load";

const BLOCK = 100;
const MOST_BLOCKS = 30;
/** While the scrollbar is dragged, the rows that fly past are not asked for. */
const SETTLE_MS = 60;

interface Blocks {
  rows: Map<number, TableRow[]>;
  /** The version at which each block was last asked for. */
  asked: Map<number, string>;
  stop: AbortController;
  total?: number;
  /** From 0 to 1, while the server works on a slow query. */
  progress?: number;
  error?: Error;
}

export interface Ranges {
  total: number | undefined;
  progress: number | undefined;
  error: Error | undefined;
  /** The last list is still shown, since the new one has not answered. */
  isStale: boolean;
  rowAt(index: number): TableRow | undefined;
}

/** A long list, of which only the blocks around rows `from` to `to` are fetched and kept. A new `tick` fetches them anew. */
export function useRanges(
  id: string,
  { table, ...query }: List & { columns: string },
  from: number,
  to: number,
  tick: number,
): Ranges {
  const [, redraw] = useState({});
  const version = `${useCell(epoch)} ${tick}`;
  const blocks = useMemo(
    (): Blocks => ({ rows: new Map(), asked: new Map(), stop: new AbortController() }),
    [id, table, JSON.stringify(query)],
  );
  useEffect(() => () => blocks.stop.abort(), [blocks]);
  const [first, last] = [Math.floor(from / BLOCK), Math.floor(to / BLOCK)];

  function onProgress(progress: number): void {
    blocks.progress = progress;
    redraw({});
  }

  async function fetchBlock(block: number): Promise<void> {
    blocks.asked.set(block, version);
    try {
      const { rows, total } = await api.awaitJob(
        "GET /api/crawls/:id/tables/:table",
        { id, table, query: { ...query, offset: block * BLOCK, limit: BLOCK }, signal: blocks.stop.signal },
        { waitMs: JOB_WAIT_MS, onProgress },
      );
      // An earlier answer must not replace a later one.
      if (blocks.asked.get(block) !== version && blocks.rows.has(block)) return;
      Object.assign(blocks, { total, error: undefined }).rows.set(block, rows);
      const farthest = [...blocks.rows.keys()].sort((a, b) => Math.abs(a - block) - Math.abs(b - block));
      for (const far of farthest.slice(MOST_BLOCKS)) {
        blocks.rows.delete(far);
        blocks.asked.delete(far);
      }
    } catch (error) {
      blocks.asked.delete(block);
      blocks.error = error as Error;
    }
    blocks.progress = undefined;
    if (!blocks.stop.signal.aborted) redraw({});
  }

  useLayoutEffect(() => {
    const fetchMissing = (): void => {
      for (let block = first; block <= last; block++) if (blocks.asked.get(block) !== version) fetchBlock(block);
    };
    if (blocks.total === undefined) return fetchMissing();
    const timer = setTimeout(fetchMissing, SETTLE_MS);
    return () => clearTimeout(timer);
  }, [blocks, first, last, version]);

  const shown = useRef(blocks);
  if (blocks.total !== undefined || blocks.error) shown.current = blocks;
  const { total, error, rows } = shown.current;
  return {
    total,
    progress: blocks.progress,
    error,
    isStale: shown.current !== blocks,
    rowAt: (index) => rows.get(Math.floor(index / BLOCK))?.[index % BLOCK],
  };
}
