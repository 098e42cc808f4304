import type { OptionsInput } from "../model/options";
import { PROJECT_LIMITS, type Schedule } from "../model/projects";
import { Table } from "./table";

export interface ProjectRow {
  id: string;
  user: string;
  name: string;
  url: string;
  /** The URL was typed without a scheme. */
  scheme_guessed: number;
  created_at: number;
  deleting: number;
  pages_frozen: number;
  dictionary_frozen: number;
  keep_runs: number;
  score_drop: number;
  schedule: Schedule | null;
  next_run_at: number | null;
  webhook: { url: string; secret: string } | null;
  url_count: number;
  /** Credentials included. */
  options: Omit<OptionsInput, "url" | "urls">;
}

export type ProjectColumns = Partial<ProjectRow & { urls: string[] }>;

export const PROJECTS = new Table<ProjectRow, ProjectColumns>("projects", ["schedule", "webhook", "options", "urls"]);

const select = (db: D1Database, clause: string, ...values: unknown[]): Promise<ProjectRow[]> =>
  PROJECTS.select(
    db,
    `SELECT id, user, name, url, scheme_guessed, created_at, deleting, pages_frozen, dictionary_frozen,
      keep_runs, score_drop, schedule, next_run_at, webhook, url_count, options FROM projects WHERE ${clause}`,
    ...values,
  );

/**
 * Stores a new project, unless its user has as many as they may or has been deleted. The check and the write are one
 * transaction, so that parallel requests cannot all pass the check.
 */
export async function insertProject(db: D1Database, user: string, columns: ProjectColumns): Promise<boolean> {
  const guard = db
    .prepare(`INSERT INTO guard SELECT 0 WHERE NOT EXISTS (SELECT 1 FROM users WHERE id = ?1)
      OR (SELECT count(*) FROM projects WHERE user = ?1 AND deleting = 0) >= ?2`)
    .bind(user, PROJECT_LIMITS.projects);
  try {
    await db.batch([guard, PROJECTS.insert(db, { ...columns, user })]);
    return true;
  } catch (error) {
    // This is the name of the constraint on the guard table.
    if (String(error).includes("stale_owner")) return false;
    throw error;
  }
}

/** Also one that is being deleted. */
export const findProject = async (db: D1Database, id: string): Promise<ProjectRow | null> =>
  (await select(db, "id = ?", id))[0] ?? null;

export async function findOwnProject(db: D1Database, user: string, idOrName: string): Promise<ProjectRow | null> {
  const clause = "(id = ?2 AND +user = ?1 AND deleting = 0) OR (user = ?1 AND name = ?2 AND deleting = 0)";
  return (await select(db, `${clause} ORDER BY id = ?2 DESC`, user, idOrName))[0] ?? null;
}

export const listProjects = (db: D1Database, user: string, limit: number, offset: number): Promise<ProjectRow[]> =>
  select(db, "user = ? AND deleting = 0 ORDER BY name LIMIT ? OFFSET ?", user, limit, offset);

export async function projectIds(db: D1Database, user: string): Promise<string[]> {
  return (
    await db.prepare("SELECT id FROM projects WHERE user = ? AND deleting = 0").bind(user).raw<[string]>()
  ).flat();
}

export async function everyProjectId(db: D1Database, limit: number, offset: number): Promise<string[]> {
  const sql = "SELECT id FROM projects ORDER BY id LIMIT ? OFFSET ?";
  return (await db.prepare(sql).bind(limit, offset).raw<[string]>()).flat();
}

export async function savedUrls(db: D1Database, { id, url_count }: ProjectRow): Promise<string[]> {
  if (url_count === 0) return [];
  return JSON.parse((await db.prepare("SELECT urls FROM projects WHERE id = ?").bind(id).first("urls")) ?? "[]");
}

/** Hands a user's loose crawls to a project that is being deleted, so that they go the same bounded way. */
export const condemnCrawls = (db: D1Database, user: string, id: string): D1PreparedStatement[] => [
  PROJECTS.insert(db, { id, user, name: id, url: "", created_at: Date.now(), deleting: 1 }),
  db.prepare("UPDATE crawls SET project = ? WHERE user = ? AND project IS NULL").bind(id, user),
];

export async function projectCrawlIds(db: D1Database, project: string, limit: number): Promise<string[]> {
  const sql = "SELECT id FROM crawls WHERE project = ? AND state != 'deleting' ORDER BY no DESC LIMIT ?";
  return (await db.prepare(sql).bind(project, limit).raw<[string]>()).flat();
}

export async function eraseProject(db: D1Database, id: string): Promise<void> {
  const statements = ["alerts WHERE project", "runs WHERE project", "projects WHERE id"];
  await db.batch(statements.map((from) => db.prepare(`DELETE FROM ${from} = ?`).bind(id)));
}
