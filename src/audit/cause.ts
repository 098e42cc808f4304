/** The common cause of several occurrences. Those with the same key become one fix, even across rules. */
export interface Cause {
  key: string;
  /** What to do, in a line. */
  title: string;
  /** The cause is faceted navigation, which always gets a fix of its own. */
  isFacet?: boolean;
}
