// A Worker's `fetch` takes no proxy. So the Worker hands each request to the Node process that started it, which does.

/** The headers between the Worker and that process. None of them goes to the proxy or the site. */
export const RELAY_HEADERS = {
  /** The proxy's URL, with any credentials. */
  proxy: "relay-proxy",
  /** The URL to request. */
  target: "relay-target",
  /** In an answer: there is none from the site, and this is the `FailureCause`. */
  failure: "relay-failure",
} as const;

/** Reads a proxy's address as people type it: `http://` may be left out. Null if it is no HTTP proxy's URL. */
export function proxyUrl(typed: string): URL | null {
  const url = URL.parse(typed.includes("://") ? typed : `http://${typed}`);
  // A password with an unescaped "/", "?" or "#" makes the user's name look like the host.
  if (!url || !/^https?:$/.test(url.protocol) || url.pathname + url.search + url.hash !== "/") return null;
  url.password = url.password.replace(/%(?![\da-f]{2})/gi, "%25");
  return url;
}
