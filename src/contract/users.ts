import * as z from "zod";
import { LIMITS } from "../model/limits";
import { PROJECT_DEFAULTS } from "../model/projects";
import { name } from "./project-bodies";
import type { RouteSpecs } from "./spec";

const pageCap = z
  .int()
  .min(0)
  .max(LIMITS.pages)
  .describe("The most pages a crawl; 0 is as many as the instance allows");

export const USER_ROUTES = {
  "GET /api/me": {
    summary: "Who you are",
    access: "anyone",
    response: "Me",
  },
  "GET /api/users": {
    summary: "List the users",
    access: "owner",
    response: "UserList",
  },
  "POST /api/users": {
    summary: "Create a user, with a first token",
    access: "owner",
    body: z.strictObject({ name, pageCap: pageCap.default(PROJECT_DEFAULTS.pageCap) }),
    status: 201,
    response: "NewUser",
  },
  "PATCH /api/users/:id": {
    summary: "Change a user's page cap",
    access: "owner",
    body: z.strictObject({ pageCap }),
    response: "ChangedUser",
  },
  "DELETE /api/users/:id": {
    summary: "Delete a user, with their tokens, projects and crawls",
    access: "owner",
    response: "Empty",
  },
  "GET /api/tokens": {
    summary: "List your tokens; the owner sees everyone's",
    access: "user",
    response: "TokenList",
  },
  "POST /api/tokens": {
    summary: "Create a token, which is shown once",
    access: "user",
    body: z.strictObject({
      name: name.default("token"),
      user: name.optional().describe("Whose it is; only the owner may name another user"),
    }),
    status: 201,
    response: "NewToken",
  },
  "DELETE /api/tokens/:id": {
    summary: "Revoke a token",
    access: "user",
    response: "RevokedToken",
  },
} satisfies RouteSpecs;
