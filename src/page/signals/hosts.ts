// Tells the addresses that were left behind from building a site.
import { hostWithoutWww } from "../../web/url";

const LOCAL =
  /^https?:\/\/(localhost|(127\.\d+|192\.168|10\.\d+)\.\d+\.\d+|\[::1\]|0\.0\.0\.0|[\w.-]+\.(local|localhost))[:/]/;
const STAGING = /^https?:\/\/([\w.-]*[.-])?(staging|stg|preprod|uat)\d*([.-][\w-]+){2}/;
/** Under another site, such a name is as likely to be public, as test.pypi.org is. */
const OWN_STAGING = /^(stage|test|preview|qa)\d*\.(.+)/;

export const isLocalUrl = (url: string): boolean => LOCAL.test(url);

/** Whether a URL on another host than `pageUrl` is on a test copy of a site. */
export function isStagingUrl(url: string, pageUrl: string): boolean {
  if (STAGING.test(url)) return !STAGING.test(pageUrl);
  return OWN_STAGING.exec(hostWithoutWww(url))?.[2] === hostWithoutWww(pageUrl);
}
