#!/usr/bin/env node
import { CommanderError } from "commander";
import { checkSettings, setting } from "../model/settings";
import { EXIT, failure } from "./exit";
import { inFlagTerms } from "./flags";
import { exitOnSignals } from "./interrupt";
import { createProgram, withDefaultCommand } from "./program";
import { say } from "./terminal";

let showsStacks = false;

function fail(error: unknown): number {
  // Commander has already printed its help or its complaint.
  if (error instanceof CommanderError) return error.exitCode && EXIT.usage;
  const { message, code } = failure(error);
  say(`sitewalk: ${inFlagTerms(message)}`);
  if (showsStacks) say(...String((error as Error).stack).split("\n"));
  return code;
}

// A reader may leave early, as head does. Other failures to write are reported where they happen.
process.stdout.on("error", () => {});
process.stderr.on("error", () => {});
process.on("uncaughtException", (error) => process.exit(fail(error)));
exitOnSignals();

createProgram()
  .hook("preAction", () => {
    checkSettings(process.env, "environment");
    showsStacks = setting(process.env, "SITEWALK_DEBUG");
  })
  .parseAsync(withDefaultCommand(process.argv.slice(2)), { from: "user" })
  .catch((error) => {
    process.exitCode = fail(error);
  })
  // Exit explicitly, because an HTTP response that was left unread would keep the process alive.
  .finally(() => process.stdout.write("", () => process.stderr.write("", () => process.exit())));
