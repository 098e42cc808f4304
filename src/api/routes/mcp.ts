import { type Route, route } from "../route";

export const mcpRoutes: Route[] = [
  route({
    method: "POST",
    path: "/mcp",
    summary: "MCP over Streamable HTTP",
    access: "user",
    async handle({ env, caller, request, requestBody }) {
      // The SDK is large, and most starts never need it.
      const { serveMcp } = await import("../mcp/server");
      return serveMcp({ env, caller }, new Request(request, { body: await requestBody.jsonText() }));
    },
  }),
  route({
    method: "GET",
    path: "/mcp",
    summary: "405, which tells an MCP client that there is no stream to listen to",
    access: "open",
    handle: async () => new Response(null, { status: 405, headers: { allow: "POST" } }),
  }),
];
