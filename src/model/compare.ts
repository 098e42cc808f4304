export { CHANGE_KINDS } from "./enums";
export type * from "./schemas/compare";

/** The most items in a list of a comparison. */
export const COMPARE_LIST_CAP = 1000;

/** A full count, and the first cases. */
export interface Capped<T> {
  count: number;
  items: T[];
}
