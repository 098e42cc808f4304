import type { Command } from "commander";
import type { BodyOf } from "../client/types";
import { grantFor } from "../local/grant";
import type { CrawlStatus } from "../model/api";
import { isActive } from "../model/api";
import { checkCredentialsAllowed } from "./credentials";
import { inFlagTerms } from "./flags";
import { rememberedStarts } from "./remembered";
import { dataFolder, type Session, withSession } from "./session";
import { say } from "./terminal";

/**
 * Opens a session that can reach a stored crawl's site, and runs `work` on the crawl. First it resumes the crawl if it
 * is paused, or continues it if `body` has a page limit. `wasFinished` tells `work` that there was nothing left to do.
 */
export async function withResumed(
  command: Command,
  id: string,
  work: (session: Session, wasFinished: boolean, status: CrawlStatus) => Promise<void>,
  body: BodyOf<"POST /api/crawls/:id/resume"> = {},
): Promise<void> {
  const carryOn = async (session: Session, status: CrawlStatus): Promise<void> => {
    const resumes = status.state === "paused" || Object.keys(body).length > 0;
    if (resumes) {
      checkCredentialsAllowed(session.client, body);
      const { clamped = [] } = await session.client.call("POST /api/crawls/:id/resume", { id, body });
      say(...clamped.map(inFlagTerms));
    }
    await work(session, !resumes && !isActive(status), status);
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
