/** The bytes that a number takes as a varint, which holds an unsigned number under 2^31 at seven bits a byte. */
export function varintLength(value: number): number {
  return value < 0x80 ? 1 : Math.ceil((32 - Math.clz32(value)) / 7);
}

/** Writes a number at `offset`, and returns the offset after it. */
export function writeVarint(bytes: Uint8Array, offset: number, value: number): number {
  let at = offset;
  let rest = value;
  for (; rest >= 0x80; rest >>>= 7) bytes[at++] = rest | 0x80;
  bytes[at] = rest;
  return at + 1;
}

/** Reads `count` differences into `sums` as running totals. */
export function readSums(bytes: Uint8Array, offset: number, count: number, sums: Uint32Array): void {
  let at = offset;
  let sum = 0;
  for (let index = 0; index < count; index++) {
    let byte = bytes[at++]!;
    sum += byte & 0x7f;
    for (let shift = 7; byte >= 0x80; shift += 7) {
      byte = bytes[at++]!;
      sum += (byte & 0x7f) << shift;
    }
    sums[index] = sum;
  }
}
