import type { StoredCrawl } from "../model/stored";
import type { Missing, Rule } from "./rule";

/** Logs an error of the audit's own code, and words it for the report. */
export function describeFault(doing: string, error: unknown, subject: string): string {
  console.error(`The audit failed on ${subject}:`, error);
  return `Sitewalk failed while ${doing} (${String(error).slice(0, 200).toWellFormed()}).`;
}

/** Confines an exception to the rule that threw it. */
export class RuleFaults {
  /** The crawl for the rules to read. It tells a failure of the storage from a failure of the rule that was reading. */
  readonly crawl: StoredCrawl;
  /** The rules that threw, and what to tell the user. */
  readonly byRule = new Map<Rule, Missing>();
  private readonly storageErrors = new Set<unknown>();

  constructor(stored: StoredCrawl) {
    const { storageErrors } = this;
    this.crawl = {
      ...stored,
      async *pages(parts, ids) {
        try {
          yield* stored.pages(parts, ids);
        } catch (error) {
          storageErrors.add(error);
          throw error;
        }
      },
    };
  }

  /** Puts an error down to a rule. An error of the storage is thrown on, so that the audit is stopped or tried again. */
  blame(rule: Rule, error: unknown): void {
    if (this.storageErrors.has(error)) throw error;
    if (!this.byRule.has(rule)) this.byRule.set(rule, { reason: describeFault("checking this rule", error, rule.id) });
  }

  /** Runs one of a rule's steps. Gives undefined if it throws, or if an earlier step did. */
  attempt<T>(rule: Rule, step: () => T): T | undefined {
    try {
      return this.byRule.has(rule) ? undefined : step();
    } catch (error) {
      this.blame(rule, error);
    }
  }
}
