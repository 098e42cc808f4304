import type { MiddlewareHandler } from "hono";
import { COMPLETENESS_HEADER, NEXT_PIECE_HEADER, PARTS_HEADER } from "../model/pieces";
import { Problem } from "../model/problem";
import { setting } from "../model/settings";
import type { Env } from "../objects/env";

const EXPOSED_HEADERS = ["content-disposition", "retry-after", PARTS_HEADER, NEXT_PIECE_HEADER, COMPLETENESS_HEADER];

/**
 * Guards against DNS rebinding: a local server answers only to addresses, local names and the names that its owner
 * listed.
 */
function isOwnName(name: string, env: Env): boolean {
  return (
    /^([\d.]+|\[.*\]|[^.]+|.*\.(localhost|local|lan|internal|home\.arpa))$/.test(name) ||
    setting(env, "SITEWALK_HOST_NAMES").includes(name)
  );
}

/** Lets a web page call the API only from our own origin or one on the allow-list. */
export const guardOrigins: MiddlewareHandler<{ Bindings: Env }> = async (c, next) => {
  const { host, hostname } = new URL(c.req.url);
  if (c.env.SITEWALK_LOCAL && !isOwnName(hostname, c.env)) {
    throw new Problem(
      "forbidden",
      `This server does not answer to the name ${hostname}; add it to SITEWALK_HOST_NAMES.`,
    );
  }
  const origin = c.req.header("origin");
  const allowed = setting(c.env, "SITEWALK_ALLOW_ORIGINS");
  const isListed = origin !== undefined && origin !== "null" && (allowed.includes(origin) || allowed.includes("*"));
  // An image or a frame sends no Origin, so it is recognised by these headers. Following a link is allowed.
  const isEmbedded =
    /^(cross|same)-site$/.test(c.req.header("sec-fetch-site") ?? "") && c.req.header("sec-fetch-dest") !== "document";
  if (!isListed && (origin === undefined ? isEmbedded : URL.parse(origin)?.host !== host)) {
    throw new Problem(
      "forbidden",
      "Pages of this origin may not call this server; add it with --allow-origin or SITEWALK_ALLOW_ORIGINS.",
    );
  }
  if (c.req.method === "OPTIONS") {
    c.res = new Response(null, { status: 204 });
    c.header("access-control-allow-methods", "GET, POST, PUT, PATCH, DELETE");
    c.header(
      "access-control-allow-headers",
      c.req.header("access-control-request-headers") ?? "authorization, content-type",
    );
    c.header("access-control-max-age", "600");
  } else await next();
  c.header("vary", "Origin", { append: true });
  if (!isListed) return;
  c.header("access-control-allow-origin", origin);
  c.header("access-control-expose-headers", EXPOSED_HEADERS.join(", "));
};
