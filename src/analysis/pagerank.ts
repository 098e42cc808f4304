import type { Job } from "../model/stored";
import type { LinkGraph, Visit } from "./graph";

const DAMPING = 0.85;
const LEAST_ROUNDS = 25;
/** With more pages, each round reads the graph from the store, so the rounds end as soon as the ranks have settled. */
const LEAST_ROUNDS_PAGES = 400_000;
const MOST_ROUNDS = 200;
/**
 * Ranks are whole numbers that add up to this total. Their sums are exact, so the order of pages cannot change a
 * result.
 */
const TOTAL = 2 ** 50;
const TOLERANCE = TOTAL * 1e-6;
/** The value that every page gets when all rank the same. It neither raises nor lowers a priority. */
const NEUTRAL = 0.5;

/** Which links carry PageRank. */
export interface RankFlow {
  /** By URL id: 1 for a page that is no copy. A copy's share goes to its canonical. */
  takesRank: Uint8Array;
  /** By page index: how many of its followed links lead to such pages. */
  outlinks: Uint16Array;
}

/** Each page's share of `TOTAL`, by page index. */
async function* iterate(
  graph: LinkGraph,
  { outlinks, takesRank }: RankFlow,
  [from, to]: [number, number],
): Job<Float64Array> {
  const { pages } = graph;
  const rank = new Float64Array(pages.length).fill(Math.floor(TOTAL / pages.length));
  const received = new Float64Array(takesRank.length);
  const visit: Visit = (index, edges, count) => {
    if (!outlinks[index]) return;
    const share = Math.floor((rank[index]! * DAMPING) / outlinks[index]!);
    for (let at = 0; at < count; at++) {
      const edge = edges[at]!;
      if (!(edge & 1)) received[edge >>> 1]! += share;
    }
  };

  const leastRounds = pages.length > LEAST_ROUNDS_PAGES ? 0 : LEAST_ROUNDS;
  let change = TOTAL;
  for (let round = 0; round < leastRounds || (change > TOLERANCE && round < MOST_ROUNDS); round++) {
    yield* graph.sweep(from + (to - from) * (1 - 0.93 ** round), visit);
    for (const id of pages) received[id]! *= takesRank[id]!;
    change = finishRound(pages, received, rank);
  }
  return rank;
}

/** PageRank from 0.1 to 1, by URL id. */
export async function* findPageRank(graph: LinkGraph, flow: RankFlow, progress: [number, number]): Job<Float32Array> {
  const rank = yield* iterate(graph, flow, progress);
  const scaled = new Float32Array(flow.takesRank.length);
  const least = rank.reduce((a, b) => Math.min(a, b), TOTAL);
  const range = rank.reduce((a, b) => Math.max(a, b), 0) - least;
  graph.pages.forEach((id, index) => {
    scaled[id] = range > least * 1e-6 ? 0.1 + (0.9 * (rank[index]! - least)) / range : NEUTRAL;
  });
  return scaled;
}

/**
 * Ends a round, and returns how much the ranks changed. Rank that no link passed on is spread evenly over all pages.
 */
function finishRound(pages: Uint32Array, received: Float64Array, rank: Float64Array): number {
  let left = TOTAL;
  for (let index = 0; index < pages.length; index++) left -= received[pages[index]!]!;
  const even = Math.floor(left / pages.length);
  let change = 0;
  for (let index = 0; index < pages.length; index++) {
    const next = received[pages[index]!]! + even;
    change += Math.abs(next - rank[index]!);
    rank[index] = next;
  }
  received.fill(0);
  return change;
}
