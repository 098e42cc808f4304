import { type Evidence, SEVERITIES, type Severity } from "../model/audit";
import type { Matcher } from "../web/pattern";
import type { Cause } from "./cause";
import type { Facet } from "./facets";
import { IdSet } from "./id-set";
import { judgesMediaType, type Occurrence, type Rule } from "./rule";
import { impactOf } from "./scores";
import type { Site } from "./site";

const MOST_CASES = 100;
const CASES_PER_GROUP = 5;
const MOST_CAUSES = 300;

/** An occurrence that is kept as evidence. Its weight is its URL's PageRank, or its share of the site's. */
export interface KeptOccurrence {
  id: number;
  weight: number;
  found: Occurrence;
  /** Filled in by `writeEvidence`, after the rules have run. */
  evidence?: Evidence;
}

/** A rule's occurrences that share a cause, a candidate facet or a template. */
export interface Group {
  cause?: Cause;
  facet?: Facet;
  template?: number;
  count: number;
  weight: number;
  cases: KeptOccurrence[];
}

export const worse = (a: Severity, b: Severity): Severity => (SEVERITIES.indexOf(a) < SEVERITIES.indexOf(b) ? a : b);

/**
 * Inserts an occurrence into a list that is sorted by falling weight and has at most `most` items. Ties keep their
 * order.
 */
function keep(cases: KeptOccurrence[], kept: KeptOccurrence, most: number): void {
  if (cases.length === most && cases[most - 1]!.weight >= kept.weight) return;
  cases.splice(cases.findLastIndex((other) => other.weight >= kept.weight) + 1, 0, kept);
  if (cases.length > most) cases.pop();
}

/**
 * Counts all of one rule's occurrences, and keeps the most important ones as evidence, so that memory stays bounded.
 */
export class Tally {
  count = 0;
  /** The mutes that silenced something, as they were typed. */
  readonly silenced = new Set<string>();
  /** The total PageRank of the URLs that fail the rule. */
  weight = 0;
  severity: Severity = "info";
  ids: IdSet | null = null;
  readonly cases: KeptOccurrence[] = [];
  readonly groups = new Map<string | number | Facet, Group>();

  constructor(
    readonly rule: Rule,
    private readonly site: Site,
    private readonly muted: Map<string, Matcher>,
  ) {}

  /** The PageRank of all the pages that the rule judges. A site's PDFs thus do not make a fault in its HTML look rare. */
  private get judgedWeight(): number {
    return this.site.pageRankOf((mediaType) => judgesMediaType(this.rule, mediaType));
  }

  /** The points that these findings take off the score. */
  get impact(): number {
    const { judgedWeight } = this;
    return impactOf(this.severity, judgedWeight > 0 ? this.weight / judgedWeight : 1);
  }

  add(id: number, found: Occurrence): void {
    const { site } = this;
    if (this.muted.size > 0 && this.isMuted(id, found)) return;
    const share = found.sitewide ? 1 : found.share;
    const weight = (share ? share * this.judgedWeight : site.ranks.pageRank[id]) || 0.1;
    this.ids ??= new IdSet(site.urls.size);
    if (this.ids.add(id) || id < 0 || found.sitewide) this.weight += weight;
    this.count++;
    this.severity = worse(this.severity, found.severity ?? this.rule.severity);
    const kept = { id, weight, found };
    const group = this.groupOf(id, found);
    group.count++;
    group.weight += weight;
    keep(group.cases, kept, CASES_PER_GROUP);
    keep(this.cases, kept, MOST_CASES);
  }

  private isMuted(id: number, found: Occurrence): boolean {
    const { urls } = this.site;
    const url = found.url ?? urls.url(id);
    const target = found.link === undefined ? found.target : urls.url(found.link);
    const mute = [...this.muted].find(([, matches]) => matches(url) || (target !== undefined && matches(target)));
    if (mute) this.silenced.add(mute[0]);
    return mute !== undefined;
  }

  private groupOf(id: number, { cause, sitewide }: Occurrence): Group {
    const facet = cause || sitewide ? undefined : this.site.facets.of(id);
    const template = cause || facet || sitewide ? -1 : this.site.template(id);
    const fits = cause && (this.groups.size < MOST_CAUSES || this.groups.has(cause.key));
    const key = fits ? cause.key : (facet ?? template);
    let group = this.groups.get(key);
    if (!group) {
      group = {
        cause: fits ? cause : undefined,
        facet,
        template: template < 0 ? undefined : template,
        count: 0,
        weight: 0,
        cases: [],
      };
      this.groups.set(key, group);
    }
    return group;
  }
}
