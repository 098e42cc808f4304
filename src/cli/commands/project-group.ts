import type { Command } from "commander";
import { compare } from "./compare";
import { project } from "./project";
import { segment } from "./segment";
import { token, user } from "./users";

export const projectCommands: ((program: Command) => void)[] = [project, segment, compare, user, token];
