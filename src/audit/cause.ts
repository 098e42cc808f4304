/** What several findings have in common. Findings with one key become one fix, whatever their rules. */
export interface Cause {
  key: string;
  /** What to do, in a line. */
  title: string;
  /** It always gets a fix of its own. */
  isFacet?: boolean;
}
