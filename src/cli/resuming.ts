import type { Command } from "commander";
import { grantFor } from "../local/grant";
import type { CrawlStatus } from "../model/api";
import { rememberedStarts } from "./remembered";
import { dataFolder, type Session, withSession } from "./session";

/** Opens a session that can reach a stored crawl's site, resumes the crawl if it is paused, and runs `work`. */
export async function withResumed(
  command: Command,
  id: string,
  work: (session: Session) => Promise<void>,
): Promise<void> {
  const carryOn = async (session: Session, { state }: CrawlStatus): Promise<void> => {
    if (state === "paused") await session.client.call("POST /api/crawls/:id/resume", { id });
    await work(session);
  };
  const starts = rememberedStarts(dataFolder(command), id);
  const ungranted = await withSession(command, { starts }, async (session) => {
    const status = await session.client.call("GET /api/crawls/:id", { id });
    const needsGrant = session.own && !starts.length && (await grantFor([status.url])).hosts.length;
    return needsGrant ? status : carryOn(session, status);
  });
  // workerd's networks are fixed when it starts, so a private start URL needs a second start.
  if (ungranted) await withSession(command, { starts: [ungranted.url] }, (session) => carryOn(session, ungranted));
}
