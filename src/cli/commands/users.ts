import { type Command, Option } from "commander";
import type { Client } from "../../client/client";
import { LIMITS } from "../../model/limits";
import { type NewToken, PROJECT_DEFAULTS } from "../../model/projects";
import { counted, grouped } from "../../model/wording";
import { wholeNumber } from "../flags";
import { localTime } from "../project-lines";
import { withSession } from "../session";
import { note, print, printJson, say } from "../terminal";
import { table } from "../wording";

const ask = <T>(command: Command, work: (client: Client) => Promise<T>): Promise<T> =>
  withSession(command, {}, ({ client }) => work(client));

const pageCapOption = (): Option =>
  new Option("--page-cap <N>", "Most pages a crawl; 0 is as many as the instance allows").argParser(
    wholeNumber("--page-cap", 0, LIMITS.pages),
  );

/** The secret alone goes to stdout, so that a script can take it. */
async function printToken({ token, secret }: NewToken): Promise<void> {
  note(`Token ${token.id} of ${token.user}, shown only now:`);
  await print(secret);
}

export function user(program: Command): void {
  const group = program.command("user").description("Manage the users; only the owner may");
  group
    .command("add")
    .description("Create a user, and print their first token")
    .argument("<name>", "Their name")
    .addOption(pageCapOption().default(PROJECT_DEFAULTS.pageCap))
    .action(async (name: string, { pageCap }, command) =>
      printToken(await ask(command, (client) => client.call("POST /api/users", { body: { name, pageCap } }))),
    );
  group
    .command("list")
    .description("List the users")
    .option("--json", "Print JSON")
    .action(async ({ json }, command) => {
      const { users } = await ask(command, (client) => client.call("GET /api/users"));
      const rows = users.map(({ name, pageCap, createdAt }) => [name, grouped(pageCap), localTime(createdAt)]);
      await (json ? printJson(users) : print(...table([["NAME", "PAGE CAP", "CREATED"], ...rows])));
    });
  group
    .command("set")
    .description("Change a user's page cap")
    .argument("<name>", "Their name")
    .addOption(pageCapOption().makeOptionMandatory())
    .action(async (name: string, { pageCap }, command) => {
      const changed = await ask(command, (client) =>
        client.call("PATCH /api/users/:id", { id: name, body: { pageCap } }),
      );
      note(`${changed.user.name} may crawl ${counted(changed.user.pageCap, "page")} at a time.`);
    });
  group
    .command("delete")
    .description("Delete a user, with their tokens, projects and crawls")
    .argument("<name>", "Their name")
    .action(async (name: string, _flags, command) => {
      await ask(command, (client) => client.call("DELETE /api/users/:id", { id: name }));
      note(`Deleted ${name}.`);
    });
}

export function token(program: Command): void {
  const group = program.command("token").description("Manage the tokens for the API, MCP and the web UI");
  group
    .command("add")
    .description("Create a token, and print it")
    .argument("[name]", "What it is for")
    .option("--user <NAME>", "Whose it is; only the owner may name another user")
    .action(async (name: string | undefined, { user }, command) =>
      printToken(await ask(command, (client) => client.call("POST /api/tokens", { body: { name, user } }))),
    );
  group
    .command("list")
    .description("List your tokens; the owner sees everyone's")
    .option("--json", "Print JSON")
    .action(async ({ json }, command) => {
      const { tokens } = await ask(command, (client) => client.call("GET /api/tokens"));
      const rows = tokens.map(({ id, user, name, createdAt }) => [id, user, name, localTime(createdAt)]);
      await (json ? printJson(tokens) : print(...table([["ID", "USER", "NAME", "CREATED"], ...rows])));
    });
  group
    .command("revoke")
    .description("Revoke a token")
    .argument("<id>", "Its id, from the list")
    .action(async (id: string, _flags, command) => {
      const { token, notices } = await ask(command, (client) => client.call("DELETE /api/tokens/:id", { id }));
      note(`Revoked the token "${token.name}" of ${token.user}.`);
      say(...notices);
    });
}
