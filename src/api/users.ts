import { newId } from "../model/id";
import { Problem } from "../model/problem";
import { type NewToken, OWNER, PROJECT_LIMITS, type Token, type User } from "../model/projects";
import { lastTokenNotice } from "../model/tokens";
import { projectIds } from "../store/projects";
import { deleteToken, deleteTokensOf, deleteUser, findUser, insertToken, insertUser, setPageCap } from "../store/users";
import { hashToken } from "./caller";
import type { Call } from "./route";

/** Whose tokens a caller may see and revoke; null is everyone's. */
export const tokenScope = ({ caller }: Call): string | null => (caller.user === OWNER ? null : caller.user!);

const noUser = (idOrName: string): Problem => new Problem("not-found", `There is no user ${idOrName.slice(0, 100)}.`);

/** Only the owner can find other users. Anyone else is told that they do not exist. */
async function userOf({ env, caller }: Call, idOrName: string): Promise<User> {
  const user = await findUser(env.DB, idOrName);
  if (user && (caller.user === OWNER || caller.user === user.id)) return user;
  throw noUser(idOrName);
}

export async function createToken(call: Call, name: string, idOrName = call.caller.user!): Promise<NewToken> {
  const user = await userOf(call, idOrName);
  const secret = `sw_${newId(40)}`;
  const token = await insertToken(call.env.DB, { hash: await hashToken(secret), id: newId(12), user: user.id, name });
  if (token) return { token, secret };
  throw new Problem("conflict", `A user may have ${PROJECT_LIMITS.tokens} tokens; revoke one first.`);
}

export async function revokeToken(call: Call, id: string): Promise<{ token: Token; notices: string[] }> {
  const deleted = await deleteToken(call.env.DB, id, tokenScope(call));
  // What was sent may be the secret itself, so it is not repeated.
  if (!deleted) throw new Problem("not-found", "There is no token with that id.");
  const notice = lastTokenNotice(deleted.token, deleted.others);
  return { token: deleted.token, notices: notice ? [notice] : [] };
}

export async function createUser(call: Call, name: string, pageCap: number): Promise<{ user: User } & NewToken> {
  const user = await insertUser(call.env.DB, newId(), name, pageCap || null);
  if (!user) throw new Problem("conflict", `There is already a user called "${name}".`);
  return { user, ...(await createToken(call, "first", user.id)) };
}

async function otherUser(call: Call, idOrName: string, action: string): Promise<User> {
  const user = await userOf(call, idOrName);
  if (user.id === OWNER) throw new Problem("invalid", `The owner cannot be ${action}.`);
  return user;
}

export async function capUser(call: Call, idOrName: string, pageCap: number): Promise<User> {
  const { id } = await otherUser(call, idOrName, "given a page cap");
  const user = await setPageCap(call.env.DB, id, pageCap || null);
  if (!user) throw noUser(idOrName);
  return user;
}

/**
 * Deletes a user's tokens first and their row last, so that after a failure midway the same request can finish the job.
 */
export async function removeUser(call: Call, idOrName: string): Promise<void> {
  const { DB, PROJECT } = call.env;
  const { id } = await otherUser(call, idOrName, "deleted");
  await deleteTokensOf(DB, id);
  const sweepCrawls = (sweeper = newId()): Promise<void> => PROJECT.getByName(sweeper).deleteCrawlsOf(sweeper, id);
  // A request that was already under way may add a project meanwhile, and then the user's row stays for another round.
  do {
    for (const project of await projectIds(DB, id)) await PROJECT.getByName(project).delete(project);
    await sweepCrawls();
  } while (!(await deleteUser(DB, id)));
  // It may add a crawl too, and `checkUserRemains` deletes only those that come after the row has gone.
  await sweepCrawls();
}
