import ipaddr from "ipaddr.js";

type Address = ipaddr.IPv4 | ipaddr.IPv6;

const LOOPBACK_NAME = /(^|\.)localhost$|^(localhost\.localdomain|ip6-localhost|ip6-loopback)$/;
const LOCAL_NAME = /^[^.]*$|\.(local|localdomain|internal|intranet|lan|home|corp|private|home\.arpa)$/;
const RANGE_REASONS: Record<string, string> = {
  loopback: "a loopback address",
  private: "a private address",
  uniqueLocal: "a private address",
  carrierGradeNat: "a private address",
  linkLocal: "a link-local address",
  multicast: "a multicast address",
};

/** Normalises a host with the URL parser, which resolves octal, hex, short forms, escapes and full-width digits. */
function canonicalHost(hostname: string): string {
  const bare = hostname.trim().replace(/^\[|\]$/g, "");
  const host = bare.includes(":") ? `[${bare.replace(/%.*/, "")}]` : bare;
  return (URL.parse(`http://${host}/`)?.hostname ?? "").replace(/^\[|\]$|\.+$/g, "");
}

const addressOf = (host: string): Address | null => (ipaddr.isValid(host) ? ipaddr.process(host) : null);

/** The IPv4 address that a NAT64 or 6to4 gateway would reach. */
function translated(address: Address): Address {
  const bytes = address.toByteArray();
  if (address.range() === "6to4") return ipaddr.fromByteArray(bytes.slice(2, 6));
  return contains("64:ff9b::/96", address) ? ipaddr.fromByteArray(bytes.slice(12)) : address;
}

function contains(cidr: string, address: Address): boolean {
  const range = cidr.includes("/") ? cidr : `${cidr}/${cidr.includes(":") ? 128 : 32}`;
  if (!ipaddr.isValidCIDR(range)) return false;
  const [network, bits] = ipaddr.parseCIDR(range);
  return network.kind() === address.kind() && address.match(network, bits);
}

/**
 * Says why a host is not public, as in "a loopback address". Returns null for a public host. It does not resolve names.
 */
export function privateReason(hostname: string): string | null {
  const host = canonicalHost(hostname);
  if (!host) return "not a valid host";
  const written = addressOf(host);
  if (!written) return LOOPBACK_NAME.test(host) ? "a loopback name" : LOCAL_NAME.test(host) ? "a local name" : null;
  const address = translated(written);
  const range = address.range();
  if (range === "unicast" && (address.kind() === "ipv4" || contains("2000::/3", address))) return null;
  return RANGE_REASONS[range] ?? "a reserved address";
}

/** Whether a host is an address in one of the ranges. `localhost` is loopback; any other name is in none. */
export function inRanges(hostname: string, cidrs: string[]): boolean {
  if (!cidrs.length) return false;
  const host = canonicalHost(hostname);
  const addresses = (LOOPBACK_NAME.test(host) ? ["127.0.0.1", "::1"] : [host]).map(addressOf);
  return addresses.some((address) => address && cidrs.some((cidr) => contains(cidr.trim(), address)));
}

/**
 * The key under which a caller's requests are counted: its IPv4 address, or its IPv6 /64, which one subscriber holds.
 */
export function clientKey(ip: string): string {
  // Some proxies add the caller's port, which changes with every connection.
  const address = addressOf(canonicalHost(ip.replace(/^([\d.]+|\[.*\]):\d+$/, "$1")));
  if (!address) return "unknown";
  if (address.kind() === "ipv4") return address.toString();
  return `${ipaddr.fromByteArray(address.toByteArray().fill(0, 8))}/64`;
}
