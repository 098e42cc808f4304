const STATUS = {
  invalid: 400,
  unauthorized: 401,
  forbidden: 403,
  "private-address": 403,
  "not-found": 404,
  conflict: 409,
  unconfirmed: 409,
  "too-large": 413,
  unsupported: 422,
  robots: 422,
  "no-pages": 422,
  "rate-limited": 429,
  internal: 500,
  unreachable: 502,
  unavailable: 503,
} as const;

export type ProblemCode = keyof typeof STATUS;
export const PROBLEM_CODES = Object.keys(STATUS) as ProblemCode[];

/** A failure that a user can act on. Its message is one sentence that names the cause. */
export class Problem extends Error {
  constructor(
    readonly code: ProblemCode,
    message: string,
    /** Further fields of the answer. `retryAfter`, in seconds, is also sent as a header. */
    readonly extra: { retryAfter?: number; crawlsRemaining?: number } = {},
  ) {
    super(message);
    // RPC keeps only an error's name and message, so the name carries the code.
    this.name = `Problem:${code}`;
  }

  get status(): (typeof STATUS)[ProblemCode] {
    return STATUS[this.code];
  }

  /** Recognises a problem, also one that has crossed from a Durable Object. */
  static from(error: unknown): Problem | null {
    if (error instanceof Problem) return error;
    const match = /Problem:([a-z-]+): (.*)/s.exec(String(error));
    return match && match[1]! in STATUS ? new Problem(match[1] as ProblemCode, match[2]!) : null;
  }
}
