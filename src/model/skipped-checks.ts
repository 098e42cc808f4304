import type { AuditReport } from "./audit";
import type { OptionName } from "./options";

/** The options that a reader could expect to be on, and what each one checks. */
const SUBJECTS: Partial<Record<OptionName, string>> = {
  resources: "images, scripts and styles",
  checkExternal: "links to other sites",
  checkHosts: "the http and www versions of the site",
};

export interface SkippedSubject {
  option: string;
  subject: string;
  checks: number;
}

/** The checks that did not run because an option was off, by option. */
export const skippedSubjects = (notMeasured: AuditReport["notMeasured"]): SkippedSubject[] =>
  Object.entries(SUBJECTS)
    .map(([option, subject]) => ({ option, subject, checks: notMeasured.filter((it) => it.option === option).length }))
    .filter(({ checks }) => checks > 0);
