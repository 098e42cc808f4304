// A client for the Chrome DevTools Protocol. Puppeteer and Playwright mirror every frame, context and request of a page
// in objects of their own, and rendering needs none of that. The protocol's own package gives the types.
import type { ProtocolMapping } from "devtools-protocol/types/protocol-mapping";

type Commands = ProtocolMapping.Commands;
type Events = ProtocolMapping.Events;

export type Listeners = { [Name in keyof Events]?: (event: Events[Name][0]) => void };

/** The browser has gone, through no fault of any one page. */
export class BrowserLost extends Error {}

/** The browser refused a command, as it does for a page or a request that is gone. */
export class CommandFailed extends Error {}

interface Call {
  sessionId: string | undefined;
  resolve(result: never): void;
  reject(error: Error): void;
}

/** One connection to a browser. Each tab is a session within it. */
export class DevTools {
  private isOpen = true;
  private lastId = 0;
  private readonly calls = new Map<number, Call>();
  private readonly sessions = new Map<string, { listeners: Listeners; onLost(): void }>();

  constructor(
    private readonly socket: WebSocket,
    private readonly onClose: () => void,
  ) {
    socket.addEventListener("message", ({ data }) => this.receive(data as string));
    socket.addEventListener("close", () => this.close());
    socket.addEventListener("error", () => this.close());
    socket.accept();
  }

  private receive(text: string): void {
    const { id, result, error, method, params, sessionId } = JSON.parse(text);
    if (id === undefined) {
      this.sessions.get(sessionId)?.listeners[method as keyof Events]?.(params as never);
      return;
    }
    const call = this.calls.get(id);
    this.calls.delete(id);
    if (error) call?.reject(new CommandFailed(error.message));
    else call?.resolve(result as never);
  }

  send<Method extends keyof Commands>(
    method: Method,
    params?: Commands[Method]["paramsType"][0],
    sessionId?: string,
  ): Promise<Commands[Method]["returnType"]> {
    return new Promise((resolve, reject) => {
      if (!this.isOpen) throw new BrowserLost();
      this.calls.set(++this.lastId, { sessionId, resolve, reject });
      try {
        this.socket.send(JSON.stringify({ id: this.lastId, method, params, sessionId }));
      } catch {
        this.close();
      }
    });
  }

  listen(sessionId: string, listeners: Listeners, onLost: () => void): void {
    this.sessions.set(sessionId, { listeners, onLost });
  }

  /** Drops a session's listeners, and fails its calls that a hung page will never answer. */
  forget(sessionId: string): void {
    this.sessions.delete(sessionId);
    for (const [id, call] of this.calls) {
      if (call.sessionId !== sessionId) continue;
      this.calls.delete(id);
      call.reject(new CommandFailed("The tab was closed."));
    }
  }

  close(): void {
    if (!this.isOpen) return;
    this.isOpen = false;
    this.onClose();
    for (const { onLost } of this.sessions.values()) onLost();
    for (const call of this.calls.values()) call.reject(new BrowserLost());
    this.calls.clear();
    try {
      this.socket.close(1000);
    } catch {
      // The other side has closed it already.
    }
  }
}
