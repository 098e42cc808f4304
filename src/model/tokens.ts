import { OWNER, type Token } from "./projects";

/** What to know on revoking a user's only token, or null if they keep a way in. The owner always has one. */
export function lastTokenNotice({ id, user }: Token, tokens: Token[]): string | null {
  if (user === OWNER || tokens.some((other) => other.user === user && other.id !== id)) return null;
  return (
    `${user} has no other token, and cannot sign in until the owner makes one. ` +
    "Their projects and crawls stay, and their schedules and webhooks go on until the owner deletes the user."
  );
}
