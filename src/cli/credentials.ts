import type { OptionsInput } from "../model/options";
import { Problem } from "../model/problem";
import { typedUrl } from "../web/url";
import type { NodeClient } from "./client";

/** Throws if credentials are given without a token. The server would drop them, and crawl the site's login page. */
export function checkCredentialsAllowed(client: NodeClient, { url, auth, headers, cookies }: OptionsInput): void {
  if (client.hasToken) return;
  const given = [
    auth && "--auth",
    headers && "--header",
    cookies && "--cookie",
    url && typedUrl(url).username && "a password in the URL",
  ].find(Boolean);
  if (given) throw new Problem("unauthorized", `To use ${given}, ${client.url} needs a token; set SITEWALK_TOKEN.`);
}
