import type * as z from "zod";
import type { Env } from "../objects/env";
import type { RequestBody } from "./body";
import type { Caller } from "./caller";

/** Who calls, and through what. Every operation takes this, so each protocol gets the same access rules. */
export interface Call {
  env: Env;
  caller: Caller;
}

export interface Input<Query, Body> extends Call {
  request: Request;
  /** A route without a `body` schema reads its body from this, never from `request`. */
  requestBody: RequestBody;
  params: Record<string, string>;
  query: Query;
  body: Body;
}

/** The app and the OpenAPI document are both made from these. */
export interface Route<Query = unknown, Body = unknown> {
  method: "GET" | "POST" | "PUT" | "PATCH" | "DELETE";
  /** With `:name` for a parameter. */
  path: string;
  summary: string;
  /** `open` is not identified at all, `anyone` includes anonymous callers, and `user` needs a token. */
  access: "open" | "anyone" | "user" | "owner";
  /** The quota that `handle` spends. A caller who has none of it left is refused before the body is read. */
  quota?: "crawls" | "lookups";
  query?: z.ZodType<Query>;
  body?: z.ZodType<Body>;
  status?: 201 | 202;
  /** An object is sent with `success: true`; so is a string, which is an object's JSON. */
  handle(input: Input<Query, Body>): Promise<object | string | Response>;
}

export const route = <Query, Body>(definition: Route<Query, Body>): Route => definition as Route;
