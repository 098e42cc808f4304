import { type Route, route } from "../route";

export const mcpRoutes: Route[] = [
  route(
    "POST /mcp",
    {
      summary: "MCP over Streamable HTTP",
      access: "user",
      response: { mediaTypes: ["application/json", "text/event-stream"] },
      rawBody: "application/json",
    },
    async ({ env, caller, request, requestBody }) => {
      // The SDK is large, and most starts never need it.
      const { serveMcp } = await import("../mcp/server");
      return serveMcp({ env, caller }, new Request(request, { body: await requestBody.jsonText() }));
    },
  ),
  route(
    "GET /mcp",
    {
      summary: "405, which tells an MCP client that there is no stream to listen to",
      access: "open",
      status: 405,
      response: { mediaTypes: [] },
    },
    async () => new Response(null, { status: 405, headers: { allow: "POST" } }),
  ),
];
