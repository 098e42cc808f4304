import type { ComponentChildren, JSX } from "preact";
import { isServerAway, NoResponse } from "../core/api";
import { useCell } from "../core/cell";
import { Icon } from "./icon";
import { Sentence } from "./sentence";

export function Note({
  tone = "info",
  children,
}: {
  tone?: "info" | "medium" | "high";
  children: ComponentChildren;
}): JSX.Element {
  return (
    <div class={`note tone-${tone}`} role={tone === "high" ? "alert" : undefined}>
      <Icon name={tone === "info" ? "info" : "alert"} />
      <div>{children}</div>
    </div>
  );
}

export function ErrorNote({ error }: { error: Error | null | undefined }): JSX.Element | null {
  const isAway = useCell(isServerAway);
  if (!error || (error instanceof NoResponse && !isAway)) return null;
  return (
    <Note tone="high">
      <Sentence text={error.message} />
    </Note>
  );
}

export const Notices = ({ sentences }: { sentences: string[] }): JSX.Element | null =>
  sentences.length ? (
    <Note>
      {sentences.map((sentence) => (
        <p key={sentence}>
          <Sentence text={sentence} />
        </p>
      ))}
    </Note>
  ) : null;
