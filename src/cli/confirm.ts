import { say } from "./terminal";

/** Whether somebody is at the terminal to answer a question. */
export const canAsk = (): boolean => Boolean(process.stdin.isTTY && process.stderr.isTTY);

/** Says what will happen, and asks whether to go ahead. Anything but yes is no, Ctrl-C and Ctrl-D included. */
export async function confirm(consequence: string): Promise<boolean> {
  const { createInterface } = await import("node:readline");
  say(consequence);
  const terminal = createInterface({ input: process.stdin, output: process.stderr });
  return new Promise<boolean>((resolve) => {
    terminal.on("close", () => resolve(false));
    terminal.question("Go ahead? [y/N] ", (answer) => resolve(/^y(es)?$/i.test(answer.trim())));
  }).finally(() => terminal.close());
}
