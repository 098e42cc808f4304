import { timingSafeEqual } from "hono/utils/buffer";
import { sha256 } from "hono/utils/crypto";
import { LIMITS } from "../model/limits";
import { Problem } from "../model/problem";
import { OWNER } from "../model/projects";
import { setting } from "../model/settings";
import type { Env } from "../objects/env";
import { findUserByToken } from "../store/users";
import { clientKey } from "../web/address";

export { OWNER };

export interface Caller {
  /** Null without a token. */
  user: string | null;
  /** The most pages a crawl; null without a token. */
  pageCap: number | null;
  /** What an anonymous caller's quotas are counted by. */
  address: string;
}

function addressOf(request: Request, env: Env): string {
  if (!env.SITEWALK_LOCAL) return request.headers.get("cf-connecting-ip") ?? "";
  // A proxy appends the address that it saw. The client could have forged anything before that.
  const forwarded =
    setting(env, "SITEWALK_TRUST_PROXY") && request.headers.get("x-forwarded-for")?.split(",").at(-1)?.trim();
  return forwarded || String(request.cf?.clientIp ?? "");
}

/** Only a token's hash is stored. A token is long and random, so a fast hash without a salt is enough. */
export const hashToken = async (token: string): Promise<string> => (await sha256(token))!;

function tokenOf({ headers }: Request): string | undefined {
  // Any scheme but Bearer is ignored, since it may be meant for a proxy in front of this server.
  const bearer = /^Bearer\s+(.+)$/i.exec(headers.get("authorization") ?? "")?.[1];
  // A WebSocket cannot set headers, so Firecrawl's SDK sends its key as the subprotocol.
  return bearer ?? headers.get("sec-websocket-protocol") ?? undefined;
}

/** The one access check: who is calling, for HTTP, MCP and the UI alike. */
export async function identify(request: Request, env: Env): Promise<Caller> {
  const address = clientKey(addressOf(request, env));
  const token = tokenOf(request);
  if (token === undefined) {
    if (setting(env, "SITEWALK_ANONYMOUS")) return { user: null, pageCap: null, address };
    throw new Problem("unauthorized", "This server needs a token, sent as Authorization: Bearer.");
  }
  const ownerToken = setting(env, "SITEWALK_TOKEN");
  if (ownerToken && (await timingSafeEqual(token, ownerToken))) return { user: OWNER, pageCap: LIMITS.pages, address };
  // A one-shot command may reach the private addresses that its user typed, so other users must not use its workerd.
  if (env.SITEWALK_LOCAL === "once") throw new Problem("unauthorized", "This runtime takes only the owner's token.");
  const user = await findUserByToken(env.DB, await hashToken(token));
  if (user) return { user: user.id, pageCap: user.pageCap, address };
  throw new Problem("unauthorized", "The token is not valid.");
}
