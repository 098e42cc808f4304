import { withoutQuery } from "../../web/url";

const MOST_GATES = 100;
/** After this many kinds of URL were turned away with the cookie too, the gate is taken to want a real login. */
const MOST_KINDS = 5;

/** URLs with the same last segment, such as `/edit`, are of one kind. */
const kindOf = (url: string): string => /[^/]*\/?$/.exec(withoutQuery(url))![0];

/** A gate is where a site redirects those whom it turns away. This learns which gates the spare cookies do not open. */
export class Gates {
  /** The kinds of URL that each gate turned away in spite of the cookies, or "opens" once they have helped. */
  private readonly seen = new Map<string, Set<string> | "opens">();

  staysShut(gate: string, url: string): boolean {
    const kinds = this.seen.get(gate);
    return kinds instanceof Set && (kinds.size >= MOST_KINDS || kinds.has(kindOf(url)));
  }

  note(gate: string, url: string, hasOpened: boolean): void {
    const kinds = this.seen.get(gate);
    if (kinds === "opens" || (!kinds && this.seen.size >= MOST_GATES)) return;
    this.seen.set(gate, hasOpened ? "opens" : (kinds ?? new Set<string>()).add(kindOf(url)));
  }
}
