import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { NewToken, Token } from "../../../model/projects";
import { lastTokenNotice } from "../../../model/tokens";
import { api } from "../../core/api";
import { refresh, useApi } from "../../core/load";
import { Button } from "../../parts/button";
import { Confirm, Dialog } from "../../parts/dialog";
import { Field, Form, textOf } from "../../parts/form";
import { Card } from "../../parts/layout";
import { When } from "../../parts/marks";
import { Await } from "../../parts/states";

export function Tokens({ isOwner, onMade }: { isOwner: boolean; onMade(made: NewToken): void }): JSX.Element {
  const loaded = useApi("GET /api/tokens", {});
  const [dialog, setDialog] = useState<Token | "new" | null>(null);
  const close = (): void => setDialog(null);
  async function create(data: FormData): Promise<void> {
    onMade(
      await api.call("POST /api/tokens", {
        body: { name: textOf(data, "name"), user: textOf(data, "user") || undefined },
      }),
    );
    close();
  }
  return (
    <Card
      isFlush
      title="Tokens"
      aside={
        <Button isSmall icon="plus" onClick={() => setDialog("new")}>
          New token
        </Button>
      }
    >
      <Await of={loaded}>
        {({ tokens }) => (
          <ul class="rows">
            {tokens.map((token) => (
              <li key={token.id} class="row">
                <span class="grow">
                  <b>{token.name}</b>
                  <small>
                    {token.user} · made <When time={token.createdAt} />
                  </small>
                </span>
                <Button isSmall onClick={() => setDialog(token)}>
                  Revoke
                </Button>
              </li>
            ))}
            {!tokens.length && (
              <li class="row soft">
                There are none. Make one for each script or agent, so that it can be revoked alone.
              </li>
            )}
          </ul>
        )}
      </Await>
      {dialog === "new" && (
        <Dialog title="New token" onClose={close}>
          <Form submit="Create the token" onSubmit={create}>
            <Field label="Name" hint="What it is for">
              {(ties) => <input {...ties} name="name" required autocomplete="off" />}
            </Field>
            {isOwner && (
              <Field label="User" hint="Whose it is. Leave it empty for your own">
                {(ties) => <input {...ties} name="user" autocomplete="off" />}
              </Field>
            )}
          </Form>
        </Dialog>
      )}
      {dialog && dialog !== "new" && (
        <Confirm
          title={`Revoke ${dialog.user}'s token “${dialog.name}”?`}
          verb="Revoke the token"
          onClose={close}
          onConfirm={() => api.call("DELETE /api/tokens/:id", { id: dialog.id }).then(refresh)}
        >
          Whatever uses it loses its access at once. {lastTokenNotice(dialog, loaded.data?.tokens ?? [])}
        </Confirm>
      )}
    </Card>
  );
}
