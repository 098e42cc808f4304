import type { JSX } from "preact";
import { splitMute } from "../../../audit/mute";
import { poll } from "../../../client/poll";
import type { CrawlStatus } from "../../../model/api";
import type { Finding } from "../../../model/audit";
import { api } from "../../core/api";
import { refresh } from "../../core/load";
import { toast } from "../../core/toasts";
import { Button } from "../../parts/button";
import { Dialog } from "../../parts/dialog";
import { Field, Form, textOf } from "../../parts/form";
import { Card } from "../../parts/layout";
import type { CrawlProps } from "../run/props";
import { isAtWork } from "../start/crawl-list";

const settled = (id: string): Promise<CrawlStatus> =>
  poll(() => api.call("GET /api/crawls/:id", { id, query: { wait: 20_000 } }), {
    again: (crawl) => isAtWork(crawl) && 0,
  });

let lastChange: Promise<unknown> = Promise.resolve();

async function auditAgain(id: string, mute: string[]): Promise<void> {
  await api.call("POST /api/crawls/:id/audit", { id, body: { mute } });
  await settled(id);
}

/**
 * Mutes or unmutes, and waits for the new audit. An audit is sent the crawl's whole list of muted rules, so changes
 * run one at a time, and each reads the list again. The project is sent only the one entry.
 */
function setMuted(id: string, entry: string, isMuted: boolean): Promise<void> {
  const change = lastChange.then(async () => {
    const { options, project } = await settled(id);
    const others = options.mute.filter((it) => it !== entry);
    await auditAgain(id, isMuted ? [...others, entry] : others);
    if (isMuted && !(await api.call("GET /api/crawls/:id/findings", { id })).muted.includes(entry)) {
      await auditAgain(id, options.mute);
      throw new Error("The pattern matches none of this finding's URLs, so nothing was muted.");
    }
    const body = { [isMuted ? "add" : "remove"]: { mute: [entry] } };
    if (project) await api.call("PATCH /api/projects/:id", { id: project, body });
  });
  lastChange = change.catch(() => {});
  return change.finally(refresh);
}

export function MuteDialog({
  crawl,
  finding,
  onClose,
}: CrawlProps & { finding: Finding; onClose(): void }): JSX.Element {
  async function mute(data: FormData): Promise<void> {
    const pattern = textOf(data, "pattern");
    const entry = pattern ? `${finding.rule}:${pattern}` : finding.rule;
    await setMuted(crawl.id, entry, true);
    onClose();
    toast(`Muted “${finding.title}”.`, { label: "Undo", run: () => setMuted(crawl.id, entry, false) });
  }
  return (
    <Dialog title={`Mute “${finding.title}”`} onClose={onClose}>
      <Form submit="Mute" onSubmit={mute}>
        <p class="soft">
          This crawl is audited again without it, with no new request to the site.
          {crawl.project && " The project's later runs leave it out too."}
        </p>
        <Field
          label="Only on URLs that match"
          hint="A regular expression, such as ^/blog/. Leave it empty to mute the rule everywhere."
        >
          {(ties) => <input {...ties} name="pattern" placeholder="/blog/" spellcheck={false} autocapitalize="off" />}
        </Field>
      </Form>
    </Dialog>
  );
}

export function Muted({ crawl }: CrawlProps): JSX.Element | null {
  if (!crawl.options.mute.length) return null;
  return (
    <Card isFlush title="Muted">
      <ul class="rows">
        {crawl.options.mute.map((entry) => {
          const [rule, pattern] = splitMute(entry);
          return (
            <li key={entry} class="row">
              <span class="grow">
                <code>{rule}</code>
                <small>{pattern ? `On URLs that match ${pattern}` : "Everywhere"}</small>
              </span>
              <Button isSmall onClick={() => setMuted(crawl.id, entry, false)}>
                Unmute
              </Button>
            </li>
          );
        })}
      </ul>
    </Card>
  );
}
