import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { type NewToken, OWNER, PROJECT_DEFAULTS, type User } from "../../../model/projects";
import { counted } from "../../../model/wording";
import { api } from "../../core/api";
import { refresh, useApi } from "../../core/load";
import { Button } from "../../parts/button";
import { Confirm, Dialog } from "../../parts/dialog";
import { Field, Form, textOf } from "../../parts/form";
import { Card } from "../../parts/layout";
import { Await } from "../../parts/states";

type OnMade = (made: NewToken) => void;

function UserDialog({ user, onMade, onClose }: { user?: User; onMade: OnMade; onClose(): void }): JSX.Element {
  async function save(data: FormData): Promise<void> {
    const pageCap = Number(textOf(data, "pageCap"));
    if (user) await api.call("PATCH /api/users/:id", { id: user.id, body: { pageCap } }).then(refresh);
    else onMade(await api.call("POST /api/users", { body: { name: textOf(data, "name"), pageCap } }));
    onClose();
  }
  return (
    <Dialog title={user ? `Change ${user.name}` : "New user"} onClose={onClose}>
      <Form submit={user ? "Save" : "Create the user"} onSubmit={save}>
        {!user && <Field label="Name">{(ties) => <input {...ties} name="name" required autocomplete="off" />}</Field>}
        <Field label="Page cap" hint="The most pages a crawl; 0 is as many as the instance allows">
          {(ties) => (
            <input
              {...ties}
              name="pageCap"
              type="number"
              min={0}
              required
              defaultValue={String(user?.pageCap ?? PROJECT_DEFAULTS.pageCap)}
            />
          )}
        </Field>
      </Form>
    </Dialog>
  );
}

export function Users({ onMade }: { onMade: OnMade }): JSX.Element {
  const loaded = useApi("GET /api/users", {});
  const [editing, setEditing] = useState<{ user?: User } | null>(null);
  const [deleting, setDeleting] = useState<User | null>(null);
  return (
    <Card
      isFlush
      title="Users"
      aside={
        <Button isSmall icon="plus" onClick={() => setEditing({})}>
          New user
        </Button>
      }
    >
      <Await of={loaded}>
        {({ users }) => (
          <ul class="rows">
            {users
              .filter(({ id }) => id !== OWNER)
              .map((user) => (
                <li key={user.id} class="row">
                  <span class="grow">
                    <b>{user.name}</b>
                    <small>Up to {counted(user.pageCap, "page")} a crawl</small>
                  </span>
                  <Button isSmall onClick={() => setEditing({ user })}>
                    Change
                  </Button>
                  <Button isSmall icon="trash" label={`Delete ${user.name}`} onClick={() => setDeleting(user)} />
                </li>
              ))}
            {users.every(({ id }) => id === OWNER) && (
              <li class="row soft">You are the only one. Each user sees only their own crawls and projects.</li>
            )}
          </ul>
        )}
      </Await>
      {editing && <UserDialog user={editing.user} onMade={onMade} onClose={() => setEditing(null)} />}
      {deleting && (
        <Confirm
          title={`Delete ${deleting.name}?`}
          verb="Delete the user"
          onClose={() => setDeleting(null)}
          onConfirm={() => api.call("DELETE /api/users/:id", { id: deleting.id }).then(refresh)}
        >
          Their tokens, projects and crawls are removed for good.
        </Confirm>
      )}
    </Card>
  );
}
