// A page's edges are stored as a blob of the differences between them, which are mostly small.
import { readSums, writeVarint } from "../analysis/varint";
import { fromBlob, isBlob, toBlob } from "./compression";
import { unpack } from "./packing";

/** The edge of a link that has no id. */
export const UNTRACKED = 0xffffffff;

export function packEdges(edges: Uint32Array): string {
  const bytes = new Uint8Array(edges.length * 5);
  let [length, previous] = [0, 0];
  for (const edge of edges) {
    const difference = (edge - previous) | 0;
    // Zigzag coding: 0, -1, 1, -2 become 0, 1, 2, 3.
    length = writeVarint(bytes, length, (difference << 1) ^ (difference >> 31));
    previous = edge;
  }
  return toBlob(bytes.subarray(0, length));
}

export function unpackEdges(packed: string): Uint32Array {
  // Format 1 has the edges themselves, in base64.
  if (!isBlob(packed)) return new Uint32Array(unpack(packed));
  const bytes = fromBlob(packed);
  let count = 0;
  for (const byte of bytes) if (byte < 0x80) count++;
  const edges = new Uint32Array(count);
  readSums(bytes, 0, count, edges);
  for (let at = 0, sum = 0, edge = 0; at < count; at++) {
    const zigzag = edges[at]! - sum;
    sum = edges[at]!;
    edge += (zigzag >>> 1) ^ -(zigzag & 1);
    edges[at] = edge;
  }
  return edges;
}
