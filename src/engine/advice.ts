/** What to do about a bot wall. */
export const wallAdvice = (isLocal: boolean): string =>
  isLocal
    ? "if the site is yours, allow this machine's address or Sitewalk's User-Agent in its firewall."
    : "the site may block Cloudflare's addresses, so run Sitewalk on your own machine, whose fixed address the site can allow.";
