import type { Command } from "commander";
import type { AuditReport } from "../../model/audit";
import { counted, grouped } from "../../model/wording";
import { EXIT } from "../exit";
import { addOutputFlags, storedExporter, targetsOf, writeTargets } from "../exports";
import { addCrawlFlags } from "../flags";
import { failOnOption, gateAudit } from "../gate";
import { awaitCrawl, type RunFlags } from "../run";
import { withSession } from "../session";
import { auditLines } from "../summary";
import { note, print, say } from "../terminal";
import { table } from "../wording";

function findingLines({ findings, passed, notMeasured, muted }: AuditReport): string[] {
  const rows = findings.map((it) => [it.severity, grouped(it.count), it.rule, it.title]);
  return [
    ...(rows.length ? table([["SEVERITY", "COUNT", "RULE", "FINDING"], ...rows]) : []),
    `${counted(passed.length, "rule")} passed, ${notMeasured.length} not measured, ${muted.length} muted.`,
  ];
}

export function audit(program: Command): void {
  const command = program
    .command("audit")
    .description("Audit a stored crawl again, with no fetch")
    .argument("<id>", "The crawl");
  addOutputFlags(command).addOption(failOnOption());
  const typedOptions = addCrawlFlags(command, ["mute", "thresholds"]);

  command.action(async (id: string, flags: RunFlags) => {
    const targets = targetsOf(flags);
    await withSession(command, {}, async (session) => {
      const { client } = session;
      await client.call("POST /api/crawls/:id/audit", { id, body: typedOptions() });
      const status = await awaitCrawl(command, session, id);
      if (!status?.audit) return;
      if (status.reason) {
        process.exitCode = EXIT.stopped;
        return say(status.reason.message);
      }
      if (targets) await writeTargets(targets, storedExporter(client, id, flags.all));
      else await print(...findingLines(await client.call("GET /api/crawls/:id/findings", { id })));
      note("", ...auditLines(status.audit));
      gateAudit(flags.failOn, status);
    });
  });
}
