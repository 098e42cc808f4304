import * as z from "zod";
import { LIMITS } from "../../model/limits";
import { type Me, OWNER, PROJECT_DEFAULTS } from "../../model/projects";
import { findUser, listTokens, listUsers } from "../../store/users";
import { crawlsRemaining } from "../quota";
import { type Route, route } from "../route";
import { capUser, createToken, createUser, removeUser, revokeToken, tokenScope } from "../users";
import { name } from "./project-bodies";

const pageCap = z
  .int()
  .min(0)
  .max(LIMITS.pages)
  .describe("The most pages a crawl; 0 is as many as the instance allows");

export const userRoutes: Route[] = [
  route({
    method: "GET",
    path: "/api/me",
    summary: "Who you are",
    access: "anyone",
    handle: async (call): Promise<Me> => ({
      user: call.caller.user === null ? null : await findUser(call.env.DB, call.caller.user),
      isOwner: call.caller.user === OWNER,
      crawlsRemaining: await crawlsRemaining(call),
    }),
  }),
  route({
    method: "GET",
    path: "/api/users",
    summary: "List the users",
    access: "owner",
    handle: async ({ env }) => ({ users: await listUsers(env.DB) }),
  }),
  route({
    method: "POST",
    path: "/api/users",
    summary: "Create a user, with a first token",
    access: "owner",
    body: z.strictObject({ name, pageCap: pageCap.default(PROJECT_DEFAULTS.pageCap) }),
    status: 201,
    handle: (call) => createUser(call, call.body.name, call.body.pageCap),
  }),
  route({
    method: "PATCH",
    path: "/api/users/:id",
    summary: "Change a user's page cap",
    access: "owner",
    body: z.strictObject({ pageCap }),
    handle: async (call) => ({ user: await capUser(call, call.params.id!, call.body.pageCap) }),
  }),
  route({
    method: "DELETE",
    path: "/api/users/:id",
    summary: "Delete a user, with their tokens, projects and crawls",
    access: "owner",
    async handle(call) {
      await removeUser(call, call.params.id!);
      return {};
    },
  }),
  route({
    method: "GET",
    path: "/api/tokens",
    summary: "List your tokens; the owner sees everyone's",
    access: "user",
    handle: async (call) => ({ tokens: await listTokens(call.env.DB, tokenScope(call)) }),
  }),
  route({
    method: "POST",
    path: "/api/tokens",
    summary: "Create a token, which is shown once",
    access: "user",
    body: z.strictObject({
      name: name.default("token"),
      user: name.optional().describe("Whose it is; only the owner may name another user"),
    }),
    status: 201,
    handle: (call) => createToken(call, call.body.name, call.body.user),
  }),
  route({
    method: "DELETE",
    path: "/api/tokens/:id",
    summary: "Revoke a token",
    access: "user",
    handle: (call) => revokeToken(call, call.params.id!),
  }),
];
