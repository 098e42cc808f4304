import type { CredentialNames } from "./credentials";
import type { OptionsInput } from "./options";

/** `GET /api/crawls/:id/options`: what it takes to make the same crawl again. */
export interface Repeat {
  /** A body for `POST /api/crawls`, with the crawl's list of URLs. */
  options: OptionsInput;
  /** The credentials to give again, since a crawl forgets their values. Null where the crawl has no record of them. */
  credentials: CredentialNames | null;
}
