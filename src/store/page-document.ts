// A page's facts are stored without those that are empty on most pages. That saves 80 bytes of a row which is near half
// of an SQLite page, and a row past that half takes a whole page.
import type { DocumentFacts } from "../model/page";

export function packDocument(document: DocumentFacts): string {
  const { robots, alternates, cut, refresh, modified, shell } = document;
  const unlessEmpty = <T>(list: T[]): T[] | undefined => (list.length > 0 ? list : undefined);
  return JSON.stringify({
    ...document,
    robots: unlessEmpty(robots),
    alternates: unlessEmpty(alternates),
    cut: unlessEmpty(cut),
    refresh: refresh ?? undefined,
    modified: modified ?? undefined,
    shell: shell || undefined,
  });
}

export function unpackDocument(json: string): DocumentFacts {
  const document = JSON.parse(json) as DocumentFacts;
  document.robots ??= [];
  document.alternates ??= [];
  document.cut ??= [];
  document.refresh ??= null;
  document.modified ??= null;
  document.shell ??= false;
  return document;
}
