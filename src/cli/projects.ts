import type { Command } from "commander";
import type { Client } from "../client/client";
import type { Project } from "../model/projects";
import { rememberedStarts } from "./remembered";
import { dataFolder, type Session, withSession } from "./session";

export const getProject = async (client: Client, typed: string): Promise<Project> =>
  (await client.call("GET /api/projects/:id", { id: typed })).project;

/**
 * Runs work that crawls a project. It may reach only the private addresses that were typed on this machine, either when
 * the project was saved or now, as `starts`. A private URL that was saved through the API stays blocked.
 */
export async function withProject(
  command: Command,
  typed: string,
  work: (session: Session, project: Project) => Promise<void>,
  starts: string[] = [],
): Promise<void> {
  const again = await withSession(command, { starts }, async (session) => {
    const project = await getProject(session.client, typed);
    const remembered = session.own ? rememberedStarts(dataFolder(command), project.id) : [];
    if (remembered.length) return { project, remembered };
    await work(session, project);
    return null;
  });
  // workerd's networks are fixed when it starts, so a private URL needs a second start.
  if (again)
    await withSession(command, { starts: [...starts, ...again.remembered] }, (session) => work(session, again.project));
}
