import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { useAction } from "../../core/action";
import { api } from "../../core/api";
import { refresh } from "../../core/load";
import { navigate } from "../../core/router";
import { forgetCrawl, token } from "../../core/storage";
import { Button } from "../../parts/button";
import { Confirm } from "../../parts/dialog";
import { Icon } from "../../parts/icon";
import { crawlHref } from "../../parts/links";
import { runProject } from "../start/begin";
import { isAtWork } from "../start/crawl-list";
import { Exports } from "./exports";
import type { CrawlProps } from "./props";

export function CrawlActions({ crawl }: CrawlProps): JSX.Element {
  const { id, state, summary, project } = crawl;
  const [dialog, setDialog] = useState<"export" | "cancel" | "delete" | null>(null);
  const close = (): void => setDialog(null);
  const control = (action: "pause" | "resume" | "cancel"): Promise<void> =>
    api.call(`POST /api/crawls/:id/${action}`, { id }).then(refresh);
  async function remove(): Promise<void> {
    await api.call("DELETE /api/crawls/:id", { id });
    forgetCrawl(id);
    navigate(project ? `/projects/${project}` : "/crawls");
    refresh();
  }
  const runAgain = useAction(() => runProject(project!));
  const isPaused = state === "paused";

  // A crawl with results is at work only while it is audited again.
  if (isPaused || (isAtWork(crawl) && !summary && state !== "cancelled")) {
    return (
      <>
        <Button
          kind={isPaused ? "primary" : undefined}
          icon={isPaused ? "play" : "pause"}
          onClick={() => control(isPaused ? "resume" : "pause")}
        >
          {isPaused ? "Resume" : "Pause"}
        </Button>
        <Button onClick={() => setDialog("cancel")}>Cancel</Button>
        {dialog === "cancel" && (
          <Confirm title="Cancel this crawl?" verb="End the crawl" onConfirm={() => control("cancel")} onClose={close}>
            The pages fetched so far are kept and audited. A cancelled crawl cannot be resumed.
          </Confirm>
        )}
      </>
    );
  }
  return (
    <>
      {summary && (
        <Button kind="primary" icon="download" onClick={() => setDialog("export")}>
          Export
        </Button>
      )}
      <button type="button" class="button square menu-button" aria-label="More actions" popovertarget="crawl-menu">
        <Icon name="more" />
      </button>
      {/* biome-ignore lint/a11y: the keyboard clicks the links and buttons inside, and their clicks arrive here */}
      <div id="crawl-menu" class="menu" popover="auto" onClick={(event) => event.currentTarget.hidePopover()}>
        <a href={`/?from=${id}`}>
          <Icon name="again" /> Crawl again
        </a>
        {project && (
          <button type="button" onClick={() => runAgain.run()}>
            <Icon name="play" /> Run the project again
          </button>
        )}
        {summary && (
          <a href={crawlHref(id, "compare")}>
            <Icon name="compare" /> Compare with another crawl
          </a>
        )}
        {token.value && !project && (
          <a href={`/projects/new?from=${id}`}>
            <Icon name="clock" /> Watch as a project
          </a>
        )}
        <button type="button" onClick={() => setDialog("delete")}>
          <Icon name="trash" /> Delete
        </button>
      </div>
      {dialog === "export" && <Exports crawl={crawl} onClose={close} />}
      {dialog === "delete" && (
        <Confirm title="Delete this crawl?" verb="Delete the crawl" onConfirm={remove} onClose={close}>
          Its pages, its audit and its text are removed for good.
        </Confirm>
      )}
    </>
  );
}
