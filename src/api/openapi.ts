import * as z from "zod";
import * as responses from "../contract/responses";
import type { Route } from "./route";

type JsonSchema = z.core.JSONSchema.JSONSchema;

const SECURITY = { open: [], anyone: [{}, { token: [] }], user: [{ token: [] }], owner: [{ token: [] }] };
const SUCCESS = { type: "object", required: ["success"], properties: { success: { const: true } } };

const pointerTo = (name: string): string => `#/components/schemas/${name}`;

function inputSchema(schema: z.ZodType): JsonSchema {
  const { $schema: _, ...json } = z.toJSONSchema(schema, { io: "input", unrepresentable: "any" });
  return json;
}

/** The schemas of the answers by name. One that holds another refers to it by `$ref`. */
function namedSchemas(): Record<string, JsonSchema> {
  const names = z.registry<{ id: string }>();
  // The names in lower case are single fields that several shapes share.
  for (const [id, schema] of Object.entries(responses)) if (/^[A-Z]/.test(id)) names.add(schema, { id });
  const { schemas } = z.toJSONSchema(names, {
    uri: pointerTo,
    unrepresentable: "any",
    override({ jsonSchema }) {
      // An answer also has `success`, and a later version may add fields.
      if (jsonSchema.additionalProperties === false) delete jsonSchema.additionalProperties;
      if (jsonSchema.maximum === Number.MAX_SAFE_INTEGER) delete jsonSchema.maximum;
      if (jsonSchema.minimum === Number.MIN_SAFE_INTEGER) delete jsonSchema.minimum;
    },
  });
  return Object.fromEntries(Object.entries(schemas).map(([name, { $schema, $id, ...schema }]) => [name, schema]));
}

const json = (schema: object): object => ({ content: { "application/json": { schema } } });

const anyOfTypes = (mediaTypes: readonly string[]): object => ({
  content: Object.fromEntries(mediaTypes.map((type) => [type, {}])),
});

const answer = (response: Route["response"]): object =>
  typeof response === "string"
    ? json({ allOf: [SUCCESS, { $ref: pointerTo(response) }] })
    : anyOfTypes(response.mediaTypes);

function parameters({ path, query }: Route): object[] {
  const { properties = {}, required = [] } = query ? inputSchema(query) : {};
  const inPath = [...path.matchAll(/:(\w+)/g)].map(([, name]) => ({
    name,
    in: "path",
    required: true,
    schema: { type: "string" },
  }));
  const inQuery = Object.entries(properties).map(([name, schema]) => ({
    name,
    in: "query",
    required: required.includes(name),
    schema,
  }));
  return [...inPath, ...inQuery];
}

function operation(route: Route): object {
  const { summary, access, body, rawBody, status = 200, response, isJob } = route;
  return {
    summary,
    security: SECURITY[access],
    parameters: parameters(route),
    ...(body && { requestBody: json(inputSchema(body)) }),
    ...(rawBody && { requestBody: anyOfTypes([rawBody]) }),
    responses: {
      [status]: { description: summary, ...answer(response) },
      ...(isJob && { 202: { description: "The job is not done yet; ask again", ...answer("JobProgress") } }),
      default: { description: "A failure", ...json({ $ref: pointerTo("Failure") }) },
    },
  };
}

export function openApi(routes: Route[]): object {
  const paths: Record<string, Record<string, object>> = {};
  for (const route of routes) {
    const path = route.path.replace(/:(\w+)/g, "{$1}");
    paths[path] = { ...paths[path], [route.method.toLowerCase()]: operation(route) };
  }
  return {
    openapi: "3.1.0",
    info: { title: "Sitewalk", version: "0.1.0" },
    components: { securitySchemes: { token: { type: "http", scheme: "bearer" } }, schemas: namedSchemas() },
    paths,
  };
}
