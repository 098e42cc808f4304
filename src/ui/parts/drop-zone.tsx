import type { ComponentChildren, JSX } from "preact";
import { useState } from "preact/hooks";
import { Icon } from "./icon";

interface Props {
  label: string;
  /** While files are being read, the share that is done. */
  progress: number | undefined;
  onFiles(files: File[]): void;
  children: ComponentChildren;
}

/** A place to drop files on. A click or the keyboard opens the browser's own chooser. */
export function DropZone({ label, progress, onFiles, children }: Props): JSX.Element {
  const [isOver, setOver] = useState(false);
  const take = (files: FileList | null | undefined): void => (files?.length ? onFiles([...files]) : undefined);
  return (
    <label
      class={`drop-zone ${isOver ? "over" : ""}`}
      onDragOver={(event) => {
        event.preventDefault();
        setOver(true);
      }}
      onDragLeave={() => setOver(false)}
      onDrop={(event) => {
        event.preventDefault();
        setOver(false);
        take(event.dataTransfer?.files);
      }}
    >
      <input
        type="file"
        multiple
        aria-label={label}
        disabled={progress !== undefined}
        onChange={({ currentTarget }) => {
          take(currentTarget.files);
          // Otherwise choosing the same file again, once it is mended, would be no change.
          currentTarget.value = "";
        }}
      />
      <Icon name="upload" />
      <b>{progress === undefined ? label : "Reading…"}</b>
      {progress === undefined ? (
        <small>{children}</small>
      ) : (
        <progress class="tone-accent" value={progress} aria-label="Progress" />
      )}
    </label>
  );
}
