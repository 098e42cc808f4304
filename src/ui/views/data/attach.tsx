import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { useAction } from "../../core/action";
import { api } from "../../core/api";
import { inputFile } from "../../core/files";
import { refresh } from "../../core/load";
import { token } from "../../core/storage";
import { toast } from "../../core/toasts";
import { inWords } from "../../core/wording";
import { DropZone } from "../../parts/drop-zone";
import { Card } from "../../parts/layout";
import { ErrorNote } from "../../parts/note";
import { SignInLink } from "../../parts/sentence";
import type { CrawlProps } from "../run/props";
import { HostField } from "./host-field";

/** Reads the user's files in the browser, and joins them with the crawl. */
export function Attach({ crawl }: CrawlProps): JSX.Element {
  const [host, setHost] = useState("");
  const [progress, setProgress] = useState(0);
  async function send(files: File[]): Promise<void> {
    setProgress(0);
    const { attachFiles } = await import("../../../client/attach");
    const size = files.reduce((sum, file) => sum + file.size, 0);
    const options = { host: host || undefined, onProgress: (bytes: number) => setProgress(bytes / size) };
    const attached = await attachFiles(api, crawl.id, files.map(inputFile), options).finally(refresh);
    const replaced = attached.flatMap((it) => it.replaced);
    const names = inWords(attached.map(({ attachment }) => attachment.name));
    toast(`Attached ${names}${replaced.length ? `, in place of the earlier ${inWords(replaced)}` : ""}.`);
  }
  const action = useAction(send, { inPlace: true });
  if (!token.value) {
    return (
      <Card title="Attach your data">
        <p class="soft">
          <SignInLink /> to join a Search Console export, a CSV file or your server's logs with a crawl of your own.
        </p>
      </Card>
    );
  }
  return (
    <Card title="Attach your data">
      <DropZone
        label="Drop files here, or choose them"
        progress={action.isBusy ? progress : undefined}
        onFiles={action.run}
      >
        A Search Console export, any CSV with a URL column, or nginx, Apache or Cloudflare logs. Give all of a log's
        files at once.
      </DropZone>
      <ErrorNote error={action.error} />
      <HostField onChange={setHost} />
      <p class="fine">
        Your browser reads the files, and sends only the figures for each URL. No visitor's address is kept.
        {crawl.project && " Every run of this project gets the data."}
      </p>
    </Card>
  );
}
