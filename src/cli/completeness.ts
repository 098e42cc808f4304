import { type Completeness, completenessNotice, type GapCause } from "../model/completeness";
import { EXIT } from "./exit";
import { inFlagTerms } from "./flags";
import { note, say } from "./terminal";

/** Keeps a warning from being printed twice: once when the crawl ends, and again for each export. */
const told = new Set<string>();

const hasOnly = ({ gaps }: Completeness, ...causes: GapCause[]): boolean =>
  gaps.every(({ cause }) => causes.includes(cause));

/** Whether a result may take the place of an earlier file. It may lack only what the user chose to leave out. */
export const mayReplaceFiles = (completeness: Completeness): boolean => hasOnly(completeness, "limit", "other-host");

/** Says that a result is partial, and why. `--quiet` hides that only where the user's own limit is the cause. */
export function tellCompleteness(completeness: Completeness): void {
  const notice = completenessNotice(completeness);
  if (!notice || told.has(notice)) return;
  told.add(notice);
  (hasOnly(completeness, "limit") ? note : say)(inFlagTerms(notice));
}

/** Says once what an export or a table leaves out. */
export function tellNotice(notice: string): void {
  if (!told.has(notice)) note(inFlagTerms(notice).replace("`all`", "--all"));
  told.add(notice);
}

/**
 * Tells the user of a partial result, and fails the command if the crawl broke off. Reading a crawl that was cancelled
 * earlier does not fail: cancelling is how users keep its pages, and the command that ran it has already failed.
 */
export function checkCompleteness(completeness: Completeness, acceptsPartial = false): void {
  tellCompleteness(completeness);
  const isFailure =
    completeness.state === "broken" && !hasOnly(completeness, "cancelled", "limit", "cap", "other-host");
  if (isFailure && !acceptsPartial) process.exitCode ||= EXIT.partial;
}
