import { HTML } from "../analysis/media-type";
import type { Area, Basis, Severity } from "../model/audit";
import type { Cause } from "./cause";
import type { Page } from "./page";
import type { Site } from "./site";

/** One finding's detail. */
export interface Case {
  value: string;
  /** Shown in place of the URL of the id. */
  url?: string;
  target?: string;
  /** The id of a link's target; the evidence then gets that URL and the link's anchor. */
  link?: number;
  /** A fact of the page to put before the value, which spares a rule from holding every page's text. */
  quote?: "title" | "description" | "h1";
  /** Without one, the finding is put down to the page's facets or its template. */
  cause?: Cause;
  /** It harms the whole site, and not just this URL. */
  sitewide?: boolean;
  /** It stands for this part of the site, from 0 to 1. */
  share?: number;
  /** Replaces the rule's own. */
  severity?: Severity;
}

/** Why a rule could not be judged. */
export interface Missing {
  reason: string;
  option?: string;
}

export interface Run {
  site: Site;
  /** The rule's threshold. */
  limit: number;
  /** Records a finding against a URL's id, or `NO_URL`. */
  report(id: number, found: string | Case): void;
}

/** A rule at work. It sees each page once, by rising id, and may keep compact state until its end. */
export interface Visitor {
  page?(page: Page): void;
  /** Called in place of `page` for a page that could not be prepared. */
  leftOut?(id: number, reason: string): void;
  /** Long work that comes after the pages. It yields between steps. */
  work?(): AsyncIterable<void> | Iterable<void>;
  end?(): void;
}

export interface Check {
  (run: Run): Visitor;
  /** What any check of its kind needs. */
  needs?: Need[];
  /** What any check of its kind must have had by the end, to count as passed. */
  lacks?: Need;
}

export type Need = (site: Site) => Missing | null;

export interface Rule {
  id: string;
  area: Area;
  severity: Severity;
  basis: { kind: Basis; source: string | null };
  title: string;
  why: string;
  fix: string[];
  threshold?: [value: number, unit: string];
  /**
   * The media types of the pages that `check` is shown, such as `["text/html", "application/pdf"]`. The default is HTML
   * alone. Other pages have no `signals`, so a rule that takes them must not rely on those.
   */
  mediaTypes?: string[] | "all";
  /** Without these the rule is not run. */
  needs?: Need[];
  /** Asked after the pages: without it, a rule that found nothing is not measured rather than passed. */
  lacks?: Need;
  check: Check;
}

export const judgesMediaType = ({ mediaTypes }: Rule, mediaType: string): boolean =>
  mediaTypes ? mediaTypes === "all" || mediaTypes.includes(mediaType) : mediaType === HTML;
