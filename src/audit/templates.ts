import { countBits } from "../analysis/count-bits";
import type { PageType } from "../model/audit";

export interface Template {
  type: PageType;
  layout: number[];
  /** The URL of the template's first page, which is the one nearest to the start. */
  example: string;
  pages: number;
}

const MOST_TEMPLATES = 200;
const LEAST_SIMILARITY = 0.6;

function similarity(a: number[], b: number[]): number {
  let both = 0;
  let either = 0;
  for (let at = 0; at < a.length; at++) {
    both += countBits(a[at]! & b[at]!);
    either += countBits(a[at]! | b[at]!);
  }
  return either ? both / either : 1;
}

/** Groups pages by layout. A page joins the most similar template of its page type, or else starts a new template. */
export class Templates {
  readonly all: Template[] = [];

  /**
   * Adds a page, and returns its template's index in `all`. Returns -1 if it needs a new template and there is no room.
   */
  add(url: string, type: PageType, layout: number[]): number {
    let best = -1;
    let most = LEAST_SIMILARITY;
    for (let at = 0; at < this.all.length && most < 0.9; at++) {
      const template = this.all[at]!;
      const alike = template.type === type ? similarity(template.layout, layout) : 0;
      if (alike > most) [best, most] = [at, alike];
    }
    if (best < 0 && this.all.length < MOST_TEMPLATES)
      best = this.all.push({ type, layout, example: url, pages: 0 }) - 1;
    if (best >= 0) this.all[best]!.pages++;
    return best;
  }

  largest(count: number): Template[] {
    return this.all.toSorted((a, b) => b.pages - a.pages).slice(0, count);
  }
}
