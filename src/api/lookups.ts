import { hostObjectName } from "../crawl/network";
import type { Frozen } from "../crawl/options";
import type { ProbeReport } from "../model/api";
import type { Host } from "../objects/host";
import { hostOf } from "../web/url";
import { admitOptions } from "./crawls";
import { spend } from "./quota";
import type { Call } from "./route";

async function lookup(call: Call, input: unknown): Promise<[DurableObjectStub<Host>, Frozen]> {
  const seed = await admitOptions(call, input);
  await spend(call, "lookups");
  return [call.env.HOST.getByName(hostObjectName(hostOf(seed.options.url))), seed];
}

export async function probe(call: Call, input: unknown): Promise<ProbeReport & { clamped: string[] }> {
  const [host, seed] = await lookup(call, input);
  return { ...(await host.probe(seed, call.caller.user === null)), clamped: seed.clamped };
}

export async function fetchSitemap(call: Call, url: string): Promise<Response> {
  const [host, seed] = await lookup(call, { url });
  const response = await host.sitemap(seed, call.caller.user === null);
  return new Response(response.body, response);
}
