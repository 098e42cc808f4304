import { USER_ROUTES } from "../../contract/users";
import { OWNER } from "../../model/projects";
import { findUser, listTokens, listUsers } from "../../store/users";
import { crawlsRemaining } from "../quota";
import { implement } from "../route";
import { capUser, createToken, createUser, removeUser, revokeToken, tokenScope } from "../users";

export const userRoutes = implement(USER_ROUTES, {
  "GET /api/me": async (call) => ({
    user: call.caller.user === null ? null : await findUser(call.env.DB, call.caller.user),
    isOwner: call.caller.user === OWNER,
    crawlsRemaining: await crawlsRemaining(call),
  }),
  "GET /api/users": async ({ env }) => ({ users: await listUsers(env.DB) }),
  "POST /api/users": (call) => createUser(call, call.body.name, call.body.pageCap),
  "PATCH /api/users/:id": async (call) => ({ user: await capUser(call, call.params.id, call.body.pageCap) }),
  "DELETE /api/users/:id": async (call) => {
    await removeUser(call, call.params.id);
    return {};
  },
  "GET /api/tokens": async (call) => ({ tokens: await listTokens(call.env.DB, tokenScope(call)) }),
  "POST /api/tokens": (call) => createToken(call, call.body.name, call.body.user),
  "DELETE /api/tokens/:id": (call) => revokeToken(call, call.params.id),
});
