import type * as z from "zod";
import type * as responses from "./responses";

export type Method = "GET" | "POST" | "PUT" | "PATCH" | "DELETE";

/** A method and a path, with `:name` for a parameter: `GET /api/crawls/:id`. */
export type RouteKey = `${Method} /${string}`;

export type ResponseName = keyof typeof responses;

/** What a route takes and gives. The Worker, the OpenAPI document and the typed client are all made from these. */
export interface RouteSpec {
  summary: string;
  /** `open` does not look at the token, `anyone` includes callers without one, and `user` needs one. */
  access: "open" | "anyone" | "user" | "owner";
  /** The quota that the route spends. A caller who has none of it left is refused before the body is read. */
  quota?: "crawls" | "lookups";
  query?: z.ZodType;
  /** The schema of a JSON body. */
  body?: z.ZodType;
  /** The media type of a body that the handler reads itself. */
  rawBody?: string;
  status?: 201 | 202 | 405;
  /** The name of the answer's schema in `responses.ts`, or the media types of an answer that has no schema. */
  response: ResponseName | { mediaTypes: readonly string[] };
  /** The route starts a long job, and answers 202 with `JobProgress` until the job is done. */
  isJob?: true;
  /** The handler may write the JSON itself, as a stream, so only tests can check it against its schema. */
  isStreamed?: true;
}

export type RouteSpecs = Record<RouteKey, RouteSpec>;

/** The names of a path's parameters: `"id" | "run"` for `/api/projects/:id/runs/:run`. */
export type ParameterOf<Path> = Path extends `${string}/:${infer Rest}`
  ? Rest extends `${infer Name}/${infer Tail}`
    ? Name | ParameterOf<`/${Tail}`>
    : Rest
  : never;

/** A route's final answer, without `success`. */
export type ResultOf<Spec> = Spec extends { response: infer Name extends ResponseName }
  ? z.output<(typeof responses)[Name]>
  : never;

/** What one request to a route may answer. For a job, that is its result or its progress. */
export type AnswerOf<Spec> = ResultOf<Spec> | (Spec extends { isJob: true } ? responses.JobProgress : never);
