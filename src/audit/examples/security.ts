import type { RuleExamples } from "./example";
import { type Example, link } from "./example";

const sending = (header: string, value: string | null): Example => ({ all: { headers: { [header]: value } } });
const without = (header: string): Example => sending(header, null);

export const examples: Record<string, RuleExamples> = {
  "https-missing": {
    fails: { origin: "http://site.test" },
    passes: { body: link("http://site.test/b"), site: { "http://site.test/b": { to: "~/b" } } },
  },
  "mixed-content": {
    fails: { body: '<script src="http://other.test/a.js"></script>' },
    passes: { body: '<a href="http://other.test/">A partner</a>' },
  },
  "form-insecure": {
    fails: { body: '<form action="http://other.test/join"></form>' },
    passes: { body: '<form action="/join"></form>' },
  },
  "hsts-missing": {
    fails: without("strict-transport-security"),
    passes: sending("strict-transport-security", 'includeSubDomains; Max-Age="300"'),
  },
  "csp-missing": {
    fails: without("content-security-policy"),
    passes: {
      all: {
        headers: { "content-security-policy": null },
        head: `<meta http-equiv="Content-Security-Policy" content="default-src 'self'">`,
      },
    },
  },
  "nosniff-missing": {
    fails: without("x-content-type-options"),
    passes: sending("x-content-type-options", "NoSniff, nosniff"),
  },
  "framing-open": {
    fails: { all: { headers: { "content-security-policy": "default-src 'self'" } } },
    passes: { all: { headers: { "content-security-policy": null, "x-frame-options": "DENY" } } },
  },
  "referrer-policy": {
    fails: { all: { headers: { "referrer-policy": "unsafe-url" } } },
    passes: sending("referrer-policy", "unsafe-url, strict-origin-when-cross-origin"),
  },
  "cookie-flags": {
    fails: { headers: { "set-cookie": "session=1; Secure" } },
    passes: { headers: { "set-cookie": "session=1; Secure; HttpOnly" } },
  },
  "secret-in-page": {
    fails: () => ({ body: `<script>pay("${["sk", "live", "a1B2c3".repeat(4)].join("_")}")</script>` }),
    passes: () => ({ body: `<script>pay("${["pk", "live", "a1B2c3".repeat(4)].join("_")}")</script>` }),
  },
  "exposed-file": {
    fails: { site: { "/.git/HEAD": { raw: "ref: refs/heads/main\n" } }, options: { checkExposed: true } },
    passes: { site: { "/.env": {} }, options: { checkExposed: true } },
  },
  "protocol-relative": {
    fails: { body: '<script src="//other.test/a.js"></script>' },
    passes: { body: '<script src="/a.js"></script>' },
  },
};
