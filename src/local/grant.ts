import { lookup } from "node:dns/promises";
import { LIMITS } from "../model/limits";
import { privateReason } from "../web/address";
import { typedUrl } from "../web/url";

/**
 * The private hosts that a user named as start URLs, and their addresses. That command's crawl is allowed to reach
 * them.
 */
export interface Grant {
  hosts: string[];
  cidrs: string[];
}

async function privateAddresses(hostname: string): Promise<string[]> {
  // A name that does not resolve is ignored here. The crawl reports it.
  const found = await lookup(hostname.replace(/^\[|\]$/g, ""), { all: true }).catch(() => []);
  return found
    .filter(({ address, family }) => privateReason(family === 6 ? `[${address}]` : address))
    .map(({ address, family }) => `${address}/${family === 6 ? 128 : 32}`);
}

export async function grantFor(starts: string[]): Promise<Grant> {
  const typed = new Map<string, string>();
  for (const start of starts) {
    const { host, hostname } = typedUrl(start);
    if (typed.set(host, hostname).size === LIMITS.hosts) break;
  }
  const hosts = await Promise.all(
    [...typed].map(async ([host, hostname]) => ({ host, cidrs: await privateAddresses(hostname) })),
  );
  return {
    hosts: hosts.filter(({ cidrs }) => cidrs.length).map(({ host }) => host),
    cidrs: [...new Set(hosts.flatMap(({ cidrs }) => cidrs))],
  };
}
