import type { Evidence } from "../model/audit";

interface Weighed {
  weight: number;
  evidence: Evidence;
}

/** What makes a case different from another. A dead link in a menu is the same on every page. */
const subjectOf = ({ target, value }: Evidence): string => target ?? value;

/** Inserts a case into a list that is sorted by falling weight. Ties keep their order. */
function insert(list: Weighed[], added: Weighed): void {
  list.splice(list.findLastIndex((other) => other.weight >= added.weight) + 1, 0, added);
}

/** Keeps the weightiest cases, and shows each distinct target before it repeats one. */
export class Sample {
  private readonly heaviest: Weighed[] = [];
  /** The weightiest case of each of the weightiest subjects. */
  private readonly distinct: Weighed[] = [];
  private readonly bySubject = new Map<string, Weighed>();

  constructor(private readonly most: number) {}

  add(evidence: Evidence, weight: number): void {
    const { heaviest, distinct, bySubject, most } = this;
    const added = { weight, evidence };
    if (heaviest.length < most || heaviest.at(-1)!.weight < weight) {
      insert(heaviest, added);
      if (heaviest.length > most) heaviest.pop();
    }
    const rival = bySubject.get(subjectOf(evidence)) ?? distinct[most - 1];
    if (rival && rival.weight >= weight) return;
    if (rival) {
      distinct.splice(distinct.indexOf(rival), 1);
      bySubject.delete(subjectOf(rival.evidence));
    }
    insert(distinct, added);
    bySubject.set(subjectOf(evidence), added);
  }

  get evidence(): Evidence[] {
    return [...new Set([...this.distinct, ...this.heaviest])].slice(0, this.most).map(({ evidence }) => evidence);
  }
}

/** Joins samples, so that each distinct target still comes before any is repeated. */
export function joinSamples(samples: Evidence[][], most: number): Evidence[] {
  const joined = new Sample(most);
  for (const evidence of samples.flat()) joined.add(evidence, 0);
  return joined.evidence;
}
