// A one-shot command, which is any but `serve`, lets other commands use its workerd. Each of these guests keeps a
// request open while it works. The first command thus knows when a guest has ended, even if it was killed.
import { once } from "node:events";
import { request, type ServerResponse } from "node:http";

const ANSWER_MS = 2000;

export class Guests {
  private readonly present = new Set<ServerResponse>();
  private isClosed = false;

  admit(response: ServerResponse): void {
    if (this.isClosed) {
      response.writeHead(503).end();
      return;
    }
    this.present.add(response);
    response.once("close", () => this.present.delete(response)).flushHeaders();
  }

  /** Stops admitting guests, and resolves when the last one has left. */
  async close(): Promise<void> {
    this.isClosed = true;
    await Promise.all([...this.present].map((response) => once(response, "close")));
  }
}

/**
 * Keeps another command's workerd running until the returned function is called. Resolves to null if that command is
 * already ending or does not answer.
 */
export function joinAsGuest({ port, key }: { port: number; key: string }): Promise<(() => void) | null> {
  return new Promise((resolve) => {
    const options = { host: "127.0.0.1", port, path: "/guests", headers: { "Runtime-Key": key }, agent: false };
    const joining = request(options, (response) => {
      joining.setTimeout(0);
      response.on("error", () => {}).resume();
      resolve(response.statusCode === 200 ? () => joining.destroy() : null);
    });
    // A command that was suspended with Ctrl-Z does not answer.
    joining.setTimeout(ANSWER_MS, () => joining.destroy());
    joining.on("error", () => resolve(null)).end();
  });
}
