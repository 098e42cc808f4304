import type * as z from "zod";
import type { AnswerOf, ParameterOf, ResponseName, RouteKey, RouteSpec, RouteSpecs } from "../contract/spec";
import type { JsonText } from "../model/json";
import type { Env } from "../objects/env";
import type { RequestBody } from "./body";
import type { Caller } from "./caller";

/** Who calls, and the bindings. Every operation takes this, so HTTP and MCP get the same access rules. */
export interface Call {
  env: Env;
  caller: Caller;
}

/** What a handler is given. `query` and `body` have been checked against the route's schemas. */
export interface Input<Query = unknown, Body = unknown, Parameter extends string = string> extends Call {
  request: Request;
  /** A route with `rawBody` reads its body from this, never from `request`. */
  requestBody: RequestBody;
  params: Record<Parameter, string>;
  query: Query;
  body: Body;
}

type Parsed<Spec, Part extends string> = Spec extends Record<Part, infer Schema> ? z.output<Schema> : undefined;

/** An object, or an object's JSON, is sent with `success: true` added. A `Response` is sent as it is. */
type Output<Spec> = Spec extends { response: ResponseName }
  ? AnswerOf<Spec> | JsonText<AnswerOf<Spec>> | (Spec extends { isStreamed: true } ? Response : never)
  : Response;

type Handler<Key, Spec> = (
  input: Input<Parsed<Spec, "query">, Parsed<Spec, "body">, ParameterOf<Key>>,
) => Promise<Output<Spec>>;

/** A route as the Worker serves it. */
export interface Route extends RouteSpec {
  method: string;
  path: string;
  handle(input: Input): Promise<object | string>;
}

/** Declares a route and its handler together. It is for routes that the typed client does not call. */
export function route<Key extends RouteKey, const Spec extends RouteSpec>(
  key: Key,
  spec: Spec,
  handle: Handler<Key, Spec>,
): Route {
  const [method, path] = key.split(" ");
  return { ...spec, method, path, handle } as Route;
}

/** Gives each route of a part of the contract its handler. A missing handler or a wrong answer is a type error. */
export const implement = <Specs extends RouteSpecs>(
  specs: Specs,
  handlers: NoInfer<{ [Key in keyof Specs]: Handler<Key, Specs[Key]> }>,
): Route[] => (Object.keys(specs) as RouteKey[]).map((key) => route(key, specs[key]!, handlers[key] as never));
