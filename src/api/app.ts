import { type Context, Hono } from "hono";
import { parseInput } from "../crawl/options";
import { Problem } from "../model/problem";
import { checkSettings } from "../model/settings";
import type { Env } from "../objects/env";
import { migrate } from "../store/migrate";
import { RequestBody } from "./body";
import { type Caller, identify, OWNER } from "./caller";
import { guardOrigins } from "./origins";
import { problemOf } from "./problem";
import { checkQuota } from "./quota";
import type { Input, Route } from "./route";
import { ROUTES } from "./routes";
import { serveWebUi } from "./web-ui";

type App = { Bindings: Env };

const NOBODY: Caller = { user: null, pageCap: null, address: "" };

/** Crawled text reaches callers in JSON, HTML and SVG. Whatever it holds, it cannot run on our origin. */
const SAFETY_HEADERS = {
  "content-security-policy":
    "sandbox allow-popups allow-popups-to-escape-sandbox; default-src 'none'; style-src 'unsafe-inline'; img-src data:; frame-ancestors 'none'",
  "x-content-type-options": "nosniff",
  "referrer-policy": "no-referrer",
};

let isMigrated = false;

async function callerFor(c: Context<App>, { access }: Route): Promise<Caller> {
  if (access === "open") return NOBODY;
  const caller = await identify(c.req.raw, c.env);
  if (access !== "anyone" && caller.user === null)
    throw new Problem("unauthorized", "This needs a token, sent as Authorization: Bearer.");
  if (access === "owner" && caller.user !== OWNER) throw new Problem("forbidden", "Only the owner may do this.");
  return caller;
}

const handle = async (route: Route, input: Omit<Input, "body">): ReturnType<Route["handle"]> =>
  route.handle({ ...input, body: route.body && parseInput(route.body, await input.requestBody.json()) });

async function serve(c: Context<App>, route: Route): Promise<Response> {
  const caller = await callerFor(c, route);
  const query = route.query && parseInput(route.query, c.req.query());
  if (route.quota) await checkQuota({ env: c.env, caller }, route.quota);
  const requestBody = new RequestBody(c.req.raw, caller);
  const input = { env: c.env, caller, request: c.req.raw, requestBody, params: c.req.param(), query };
  const answer = await handle(route, input).finally(() => requestBody.release());
  if (answer instanceof Response) return answer;
  const json =
    typeof answer === "string" ? `{"success":true,${answer.slice(1)}` : JSON.stringify({ success: true, ...answer });
  const isPending = route.isJob && typeof answer === "object" && "progress" in answer;
  return c.body(json, isPending ? 202 : (route.status ?? 200), { "content-type": "application/json" });
}

export const app = new Hono<App>();

app.use(serveWebUi);
app.use(async (c, next) => {
  await next();
  for (const [name, value] of Object.entries(SAFETY_HEADERS)) c.res.headers.set(name, value);
  // A large export adds `no-transform`, so that Cloudflare keeps its Content-Length.
  if (!c.res.headers.get("cache-control")?.startsWith("no-store")) c.res.headers.set("cache-control", "no-store");
});
// A Worker cannot refuse to start, so with an invalid setting it refuses every request instead.
app.use((c, next) => {
  try {
    checkSettings(c.env, "worker");
  } catch (error) {
    throw new Problem("unavailable", `This server is not set up correctly. ${(error as Error).message}`);
  }
  return next();
});
app.use(guardOrigins);
app.use(async (c, next) => {
  if (!isMigrated) await migrate(c.env.DB);
  isMigrated = true;
  await next();
});

for (const route of ROUTES) app.on(route.method, route.path, (c) => serve(c, route));
// Only this route needs the schemas of the answers, so they are not built when the Worker starts.
app.get("/api/openapi.json", async (c) => c.json((await import("./openapi")).openApi(ROUTES)));

app.notFound((c) => {
  throw new Problem(
    "not-found",
    `There is no route ${c.req.method} ${c.req.path.slice(0, 100)}; /api/openapi.json lists them.`,
  );
});
app.onError((error, c) => {
  const { message, code, status, extra } = problemOf(error);
  if (extra.retryAfter) c.header("retry-after", String(extra.retryAfter));
  if (status === 401) c.header("www-authenticate", "Bearer");
  return c.json({ success: false, error: message, code, ...extra }, status);
});
