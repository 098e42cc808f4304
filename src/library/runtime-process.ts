// Holds the local runtime for a program that uses the library, and ends it when that program lets go or dies. In the
// program's own process, a Ctrl-C or a kill would leave workerd crawling, and a busy program would stall its services.
import { once } from "node:events";
import { rememberGrant } from "../cli/remembered";
import { temporaryFolder, withLocalSession } from "../cli/session";
import { Problem, type ProblemCode } from "../model/problem";
import { checkSettings } from "../model/settings";

export interface RuntimeRequest {
  /** Without it, the crawl is kept in a temporary folder. */
  data?: string;
  starts: string[];
}

export type RuntimeAnswer = { url: string; token: string | undefined } | { code: ProblemCode; message: string };

const answer = (message: RuntimeAnswer): unknown => process.send!(message, () => {});
const isLetGo = once(process, "disconnect");
const [{ data, starts }] = (await once(process, "message")) as [RuntimeRequest];
// While it waits for another command to leave the data folder, there is nothing to shut down.
const leaveEarly = (): never => process.exit();
process.once("disconnect", leaveEarly);

try {
  checkSettings(process.env, "environment");
  await withLocalSession(data ?? temporaryFolder(), starts, async (session) => {
    process.off("disconnect", leaveEarly).on("message", (id: string) => rememberGrant(session, id));
    answer({ url: session.client.url, token: session.client.token });
    await isLetGo;
  });
} catch (error) {
  answer({ code: Problem.from(error)?.code ?? "internal", message: (error as Error).message });
  await isLetGo;
}
process.exit();
