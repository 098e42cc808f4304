import type * as z from "zod";
import type { Contract } from "../contract";
import type { AnswerOf, ParameterOf, ResponseName, ResultOf } from "../contract/spec";

type KeysOf<Declared> = { [Key in keyof Contract]: Contract[Key] extends Declared ? Key : never }[keyof Contract];

/** The routes that answer in JSON. */
export type JsonRoute = KeysOf<{ response: ResponseName }>;

/** The routes that answer with their progress until they are done. */
export type JobRoute = KeysOf<{ isJob: true }>;

/** A query has numbers and booleans here, although the server reads them from text. */
type QueryValues<Schema> = { [Name in keyof z.input<Schema>]: z.output<Schema>[Name & keyof z.output<Schema>] };

export type QueryOf<Key extends keyof Contract> = Contract[Key] extends { query: infer Schema }
  ? QueryValues<Schema>
  : never;

export type BodyOf<Key extends keyof Contract> = Contract[Key] extends { body: infer Schema }
  ? z.input<Schema>
  : Contract[Key] extends { rawBody: string }
    ? Uint8Array<ArrayBuffer>
    : never;

/** A field that may be left out if the route has no such part, or if the part has nothing that is required. */
type Part<Name extends string, Value> = [Value] extends [never]
  ? { [_ in Name]?: undefined }
  : object extends Value
    ? { [_ in Name]?: Value }
    : { [_ in Name]: Value };

/** What a route is sent: each parameter of its path by name, its `query` and its `body`. */
export type Input<Key extends keyof Contract> = Record<ParameterOf<Key>, string> &
  Part<"query", QueryOf<Key>> &
  Part<"body", BodyOf<Key>> & { signal?: AbortSignal };

/** The input as an argument, which may be left out where the route needs nothing. */
export type InputArgument<Key extends keyof Contract> =
  object extends Input<Key> ? [input?: Input<Key>] : [input: Input<Key>];

export type Answer<Key extends JsonRoute> = AnswerOf<Contract[Key]>;
export type Result<Key extends JobRoute> = ResultOf<Contract[Key]>;

export type ExportQuery = Omit<QueryOf<"GET /api/crawls/:id/export">, "pieces">;
