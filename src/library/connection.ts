import { fork } from "node:child_process";
import { once } from "node:events";
import { join, resolve } from "node:path";
import { NodeClient } from "../cli/client";
import { DIST } from "../local/manifest";
import { Problem } from "../model/problem";
import { serverUrl } from "../web/url";
import type { RuntimeAnswer, RuntimeRequest } from "./runtime-process";

/** Where a crawl runs. */
export interface Place {
  data?: string;
  server?: string;
  token?: string;
}

export interface Connection {
  client: NodeClient;
  /** Lets a later `sitewalk resume` reach the private addresses that this crawl was given. */
  remember(id: string): void;
  close(): Promise<void>;
}

async function startLocally(request: RuntimeRequest, signal?: AbortSignal): Promise<Connection> {
  // It has its own process group, so that it outlives a Ctrl-C for long enough to clean up.
  const child = fork(join(DIST, "runtime-process.js"), {
    ...{ detached: true, execArgv: [] },
    stdio: ["ignore", "ignore", "inherit", "ipc"],
  });
  const exited = once(child, "exit");
  async function close(): Promise<void> {
    child.ref();
    if (child.connected) child.disconnect();
    await exited;
  }
  try {
    child.send(request);
    const [answer] = (await Promise.race([
      once(child, "message", { signal }),
      exited.then(() => []),
    ])) as RuntimeAnswer[];
    if (!answer) throw new Problem("unavailable", "Sitewalk's runtime ended before it was ready.");
    if ("code" in answer) throw new Problem(answer.code, answer.message);
    // A program that stops reading without closing the iterator must still be able to end.
    child.unref();
    child.channel?.unref();
    return { client: new NodeClient(answer.url, answer.token), remember: (id) => child.send(id), close };
  } catch (error) {
    await close();
    throw error;
  }
}

/** Connects to the server, or starts the local runtime. `starts` are the URLs whose private addresses it may reach. */
export async function connect(
  { data, server, token }: Place,
  starts: string[],
  signal?: AbortSignal,
): Promise<Connection> {
  if (server === undefined) return startLocally({ data: data && resolve(data), starts }, signal);
  if (data !== undefined) throw new Problem("invalid", 'Give either "data" or "server", not both.');
  const client = new NodeClient(serverUrl(server), (token ?? process.env.SITEWALK_TOKEN)?.trim());
  return { client, remember() {}, async close() {} };
}
