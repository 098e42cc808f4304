// A column of whole numbers takes only as many bytes a value as its largest value needs.

export const COLUMN_TYPES = { Uint8Array, Int8Array, Uint16Array, Int16Array, Int32Array, Uint32Array, Float32Array };

export type WholeNumbers = Uint8Array | Int8Array | Uint16Array | Int16Array | Int32Array | Uint32Array;

/** The same values in the narrowest array that holds them. The result is for reading: a larger value would not fit. */
export function narrowed(column: WholeNumbers): WholeNumbers {
  let [least, most] = [0, 0];
  for (let at = 0; at < column.length; at++) {
    least = Math.min(least, column[at]!);
    most = Math.max(most, column[at]!);
  }
  for (const Type of least < 0 ? [Int8Array, Int16Array] : [Uint8Array, Uint16Array]) {
    const [first, last] = Type.of(least, most);
    if (first === least && last === most) return column instanceof Type ? column : new Type(column);
  }
  return column;
}
