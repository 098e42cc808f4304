import type { Command } from "commander";
import { Problem } from "../../model/problem";
import { follow } from "../follow";
import { withSession } from "../session";
import { note } from "../terminal";
import { commandLine } from "../wording";

export function cancel(program: Command): void {
  program
    .command("cancel")
    .description("End a crawl, keeping what it has fetched")
    .argument("<id>", "The crawl")
    .action((id: string, _flags, command) =>
      withSession(command, {}, async (session) => {
        const { reason } = await session.client.call("POST /api/crawls/:id/cancel", { id });
        // Only a re-audit was cancelled.
        if (reason) return note(reason.message);
        const status = await follow(session, id);
        if (status.state === "paused") throw new Problem("unavailable", status.reason!.message);
        note(`Cancelled ${id}.`);
        if (status.summary)
          note(`To get what it fetched: ${commandLine(command, "export", id, "--partial", "-o", "FILE")}`);
      }),
    );
}
