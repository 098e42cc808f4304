import type { RuleExamples } from "./example";
import { linkTo } from "./example";

export const examples: Record<string, RuleExamples> = {
  "http-4xx": {
    fails: { options: { urls: ["~/gone"] } },
    passes: linkTo({ status: 401 }),
  },
  "http-5xx": {
    fails: linkTo({ status: 500 }),
    passes: linkTo({ status: 404 }),
  },
  "http-no-response": {
    fails: linkTo({ status: 0 }),
    passes: linkTo({ first: { status: 0 } }),
  },
  "http-content-type": {
    fails: { headers: { "content-type": null } },
    passes: { headers: { "content-type": "application/xhtml+xml" } },
  },
  "http-empty-html": {
    fails: { raw: "<!doctype html><html><head></head><body> </body></html>" },
    passes: { raw: '<!doctype html><html><head></head><body><img src="/preview.png" alt=""></body></html>' },
  },
  "http-crash": {
    fails: {
      edit: ["</main></body></html>", "<b>Fatal error</b>: Out of memory in <b>/srv/a.php</b> on line <b>3</b>"],
    },
    passes: { body: "<pre>Fatal error: Out of memory in /srv/a.php on line 3</pre>" },
  },
  "soft-404-page": {
    fails: { title: "Page not found | Hill Gear", h1: "Sorry", text: 20 },
    passes: { title: "How to fix a 404 not found error in nginx", text: 20 },
  },
  "soft-404-site": {
    fails: { site: { "*": { to: "/" } } },
    passes: { site: { "*": { to: "/not-found" }, "/not-found": { status: 404 } } },
  },
};
