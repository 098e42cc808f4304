const ACTING_PATH =
  /\/(log-?(out|off)|sign-?(out|off)|log_out|sign_out|abmelden|add[-_]?to[-_]?(cart|basket|bag|wishlist)|unsubscribe)(\.(php|aspx?|jsp|do|action))?(\/|\?|$)|\/(cart|basket|wishlist)\/(add|remove|clear|change|delete|update)(\.js|\.php)?(\/|\?|$)|\/\d+\/(delete|destroy)(\/?$|\/?\?)|\/cdn-cgi\//i;
const ACTING_QUERY =
  /[?&]((add[-_]?to[-_]?(cart|basket|wishlist|compare)|remove[-_]item|_wpnonce|log-?out|sign-?out)(=|&|$)|(action|do|act|cmd|mode|task|route)=([^&]*[./])?(log-?(out|off)|sign-?out|delete|remove|trash|add[-_]?to[-_]?cart|buy_now|unsubscribe)(&|$))/i;

/** Following it would change something: sign out, fill a cart, delete. */
export function actsOnSite(url: string): boolean {
  const path = url.slice(url.indexOf("/", 8));
  return ACTING_PATH.test(path) || ACTING_QUERY.test(path);
}

const FILE =
  /\/[^/:]*\.(pdf|docx?|xlsx?|pptx?|od[tsp]|rtf|epub|zip|t?gz|bz2|xz|7z|rar|tar|dmg|exe|msi|apk|deb|rpm|iso|jar|whl|jpe?g|png|gif|webp|avif|svg|ico|bmp|tiff?|mp[34]|m4[av]|mov|avi|mkv|webm|og[gv]|wav|flac|woff2?|ttf|otf|eot)$/i;
const PERHAPS_FILE = /\.(txt|xml|json|csv|ics|vcf|rss|atom|css|m?js|md|rst|py|ya?ml)$/i;

/** What a link's ending suggests. Pages such as /wiki/Node.js make some endings uncertain. */
export function fileLikeness(url: string): "file" | "perhaps" | null {
  const path = url.slice(url.indexOf("/", 8)).split("?", 1)[0]!;
  return FILE.test(path) ? "file" : PERHAPS_FILE.test(path) ? "perhaps" : null;
}
