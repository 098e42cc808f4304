// The messages of Firecrawl's WebSocket, which its SDK's watcher listens to.
import type { FirecrawlJob } from "../../model/schemas/firecrawl";

/** What a socket has been sent. */
export interface Watcher {
  formats: string[];
  documents: number;
  characters: number;
}

/** A socket cannot tell how much its client has read, so a slow client could fill the memory without this limit. */
const MOST_CHARACTERS = 16_000_000;

/** The SDK's watcher goes on by polling when its socket closes, and skips the documents that it has already. */
export const closeForPolling = (socket: WebSocket): void => socket.close(1000, "Poll the status instead.");

/** Sends a batch of documents and the job's progress, and closes the socket after the job's last batch. */
export function sendBatch(socket: WebSocket, watcher: Watcher, { data, next, ...job }: FirecrawlJob): void {
  const send = (message: object): void => {
    const text = JSON.stringify(message);
    watcher.characters += text.length;
    socket.send(text);
  };
  // The watcher stops at any status but this one, so the real status is sent only after the last document.
  const progress = { ...job, status: "scraping", data: [] };
  if (watcher.characters === 0 || data.length > 0) send({ type: "catchup", data: progress });
  for (const document of data) send({ type: "document", data: document });
  watcher.documents += data.length;
  if (job.status !== "scraping" && !next) {
    // To the watcher, `done` always means that the job completed.
    send({ type: job.status === "completed" ? "done" : "catchup", data: { ...job, data: [] } });
    socket.close(1000);
  } else if (watcher.characters > MOST_CHARACTERS) closeForPolling(socket);
}
