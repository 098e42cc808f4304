import { LIMITS } from "../model/limits";
import { PROJECT_LIMITS, type Token, type User } from "../model/projects";

const isoTime = (column: string): string => `strftime('%Y-%m-%dT%H:%M:%fZ', ${column} / 1000.0, 'unixepoch')`;

const USER = `id, name, min(coalesce(page_cap, ${LIMITS.pages}), ${LIMITS.pages}) AS pageCap,
  ${isoTime("created_at")} AS createdAt`;
const TOKENS = `SELECT t.id, t.name, u.name AS user, ${isoTime("t.created_at")} AS createdAt
  FROM tokens t JOIN users u ON u.id = t.user`;

export const findUser = (db: D1Database, idOrName: string): Promise<User | null> =>
  db.prepare(`SELECT ${USER} FROM users WHERE id = ?1 OR name = ?1 ORDER BY id = ?1 DESC`).bind(idOrName).first();

export const findUserByToken = (db: D1Database, hash: string): Promise<User | null> =>
  db.prepare(`SELECT ${USER} FROM users WHERE id = (SELECT user FROM tokens WHERE hash = ?)`).bind(hash).first();

export const listUsers = async (db: D1Database): Promise<User[]> =>
  (await db.prepare(`SELECT ${USER} FROM users ORDER BY created_at, name`).all<User>()).results;

/** Null where the name is taken. */
export const insertUser = (db: D1Database, id: string, name: string, pageCap: number | null): Promise<User | null> =>
  db
    .prepare(`INSERT INTO users VALUES (?, ?, ?, ?) ON CONFLICT DO NOTHING RETURNING ${USER}`)
    .bind(id, name, pageCap, Date.now())
    .first();

export const setPageCap = (db: D1Database, id: string, pageCap: number | null): Promise<User | null> =>
  db.prepare(`UPDATE users SET page_cap = ? WHERE id = ? RETURNING ${USER}`).bind(pageCap, id).first();

/** Deletes a user who has no project left. Returns whether the user is gone. */
export async function deleteUser(db: D1Database, id: string): Promise<boolean> {
  const [, left] = await db.batch([
    db
      .prepare(
        "DELETE FROM users WHERE id = ?1 AND NOT EXISTS (SELECT 1 FROM projects WHERE user = ?1 AND deleting = 0)",
      )
      .bind(id),
    db.prepare("SELECT 1 FROM users WHERE id = ?").bind(id),
  ]);
  return left!.results.length === 0;
}

/** Null where the user has as many as they may. */
export async function insertToken(
  db: D1Database,
  { hash, id, user, name }: Record<"hash" | "id" | "user" | "name", string>,
): Promise<Token | null> {
  const [, found] = await db.batch<Token>([
    db
      .prepare("INSERT INTO tokens SELECT ?1, ?2, ?3, ?4, ?5 WHERE (SELECT count(*) FROM tokens WHERE user = ?3) < ?6")
      .bind(hash, id, user, name, Date.now(), PROJECT_LIMITS.tokens),
    db.prepare(`${TOKENS} WHERE hash = ?`).bind(hash),
  ]);
  return found!.results[0] ?? null;
}

/** One user's tokens, or with null everyone's. */
export async function listTokens(db: D1Database, user: string | null): Promise<Token[]> {
  const sql = `${TOKENS} WHERE ?1 IS NULL OR t.user = ?1 ORDER BY t.created_at`;
  return (await db.prepare(sql).bind(user).all<Token>()).results;
}

/** Deletes a token of this user, or with null of anyone. Returns it with its user's other tokens, or null. */
export async function deleteToken(
  db: D1Database,
  id: string,
  user: string | null,
): Promise<{ token: Token; others: Token[] } | null> {
  const isIt = "id = ?1 AND (?2 IS NULL OR user = ?2)";
  const [before] = await db.batch<Token>([
    db.prepare(`${TOKENS} WHERE t.user = (SELECT user FROM tokens WHERE ${isIt})`).bind(id, user),
    db.prepare(`DELETE FROM tokens WHERE ${isIt}`).bind(id, user),
  ]);
  const token = before!.results.find((it) => it.id === id);
  return token ? { token, others: before!.results.filter((it) => it !== token) } : null;
}

export async function deleteTokensOf(db: D1Database, user: string): Promise<void> {
  await db.prepare("DELETE FROM tokens WHERE user = ?").bind(user).run();
}
