import type { ChunkStore, StoredCrawl } from "../model/stored";
import type { NotMeasured, Rule } from "./rule";

/** Logs an error in the audit's own code, and returns a sentence about it for the report. */
export function describeFault(doing: string, error: unknown, subject: string): string {
  console.error(`The audit failed on ${subject}:`, error);
  return `Sitewalk failed while ${doing} (${String(error).slice(0, 200).toWellFormed()}).`;
}

/** Catches a rule's exceptions, so that one faulty rule does not stop the others. */
export class RuleFaults {
  /** The crawl that rules read. It records storage errors, so that they are not blamed on the rule that was reading. */
  readonly crawl: StoredCrawl;
  /** The rules that threw, and what to tell the user. */
  readonly byRule = new Map<Rule, NotMeasured>();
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

  /** The same store, with its errors recorded too. */
  watch(store: ChunkStore): ChunkStore {
    const record = (error: unknown): never => {
      this.storageErrors.add(error);
      throw error;
    };
    return {
      put: (...piece) => store.put(...piece).catch(record),
      get: (...piece) => store.get(...piece).catch(record),
    };
  }

  /** Records that a rule threw. A storage error is rethrown instead, so that the audit stops or is tried again. */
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
