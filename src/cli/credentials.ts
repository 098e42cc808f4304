import type { OptionsInput } from "../model/options";
import { Problem } from "../model/problem";
import { typedUrl } from "../web/url";
import type { NodeClient } from "./client";

/** A server sends no credentials for a caller without a token, and the crawl would then be of the site's login page. */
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
