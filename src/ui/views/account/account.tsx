import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { NewToken } from "../../../model/projects";
import { counted } from "../../../model/wording";
import { refresh, useApi } from "../../core/load";
import { navigate, useTitle } from "../../core/router";
import { token } from "../../core/storage";
import { Button, CopyButton } from "../../parts/button";
import { Card, Heading } from "../../parts/layout";
import { Secret } from "../../parts/secret";
import { Await } from "../../parts/states";
import { Tokens } from "./tokens";
import { Users } from "./users";

function signOut(): void {
  navigate("/");
  token.set(null);
}

export function Account(): JSX.Element {
  useTitle("Account");
  const [made, setMade] = useState<NewToken | null>(null);
  const onMade = (fresh: NewToken): void => {
    setMade(fresh);
    refresh();
    scrollTo(0, 0);
  };
  const endpoint = `${location.origin}/mcp`;
  return (
    <Await isWhole of={useApi("GET /api/me", {})}>
      {({ user, isOwner }) => (
        <div class="narrow">
          <Heading
            title="Account"
            meta={`Signed in as ${isOwner ? "the owner" : user!.name}, with up to ${counted(user!.pageCap, "page")} a crawl`}
          >
            <Button onClick={signOut}>Sign out</Button>
          </Heading>
          <div class="stack">
            {made && <Secret what={`This is the new token of ${made.token.user}`} value={made.secret} />}
            <Tokens isOwner={isOwner} onMade={onMade} />
            {isOwner && <Users onMade={onMade} />}
            <Card title="Agents and scripts">
              <p class="soft">
                Send a token as <code>Authorization: Bearer</code>. The HTTP API is described in{" "}
                <a href="/api/openapi.json" target="_blank" rel="noreferrer">
                  openapi.json
                </a>
                , and MCP clients connect here:
              </p>
              <div class="secret">
                <code>{endpoint}</code>
                <CopyButton text={endpoint} />
              </div>
            </Card>
          </div>
        </div>
      )}
    </Await>
  );
}
