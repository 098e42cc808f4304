import type { OptionsInput } from "./options";
import type { CredentialNames } from "./schemas/crawls";

export type { CredentialNames };

/** One `NAME=VALUE` for each cookie. A line copied from a browser holds several, as in `a=1; b=2`. */
export const splitCookies = (lines: string[]): string[] =>
  lines.flatMap((line) => line.split(/;(?=[^;]*=)/)).map((cookie) => cookie.trim());

export const cookieName = (cookie: string): string => cookie.split("=", 1)[0]!.trim();

export const credentialNames = ({ auth, headers = {}, cookies = [], proxy }: OptionsInput): CredentialNames => ({
  auth: auth !== undefined,
  headers: Object.keys(headers),
  cookies: splitCookies(cookies).map(cookieName),
  ...(proxy !== undefined && { proxy: true }),
});

/** A phrase for each credential, such as "the header X-Key". */
export const describeCredentials = ({ auth, headers, cookies, proxy }: CredentialNames): string[] => [
  ...(auth ? ["the password"] : []),
  ...headers.map((name) => `the header ${name}`),
  ...cookies.map((name) => `the cookie ${name}`),
  ...(proxy ? ["the proxy"] : []),
];
