import type { JSX } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { grouped } from "../../model/wording";
import { Icon } from "./icon";

const PAUSE_MS = 150;

/** Reports what is typed after a short pause. The `/` key leads here. */
export function SearchBox(props: { label: string; value: string; onChange(value: string): void }): JSX.Element {
  const input = useRef<HTMLInputElement>(null);
  const timer = useRef<ReturnType<typeof setTimeout>>(undefined);
  const reported = useRef<string>(undefined);
  useLayoutEffect(() => {
    // `value` may echo an earlier change after the user has typed more, and must not overwrite the newer text.
    if (props.value !== reported.current) input.current!.value = props.value;
    reported.current = undefined;
  }, [props.value]);
  useLayoutEffect(() => {
    const focus = (event: KeyboardEvent): void => {
      if (event.key !== "/" || (event.target as Element).closest("input, textarea, select, dialog")) return;
      event.preventDefault();
      input.current!.select();
    };
    addEventListener("keydown", focus);
    return () => {
      removeEventListener("keydown", focus);
      clearTimeout(timer.current);
    };
  }, []);
  return (
    <div class="search-box">
      <Icon name="search" />
      <input
        ref={input}
        type="search"
        aria-label={props.label}
        aria-keyshortcuts="/"
        placeholder={props.label}
        maxLength={500}
        autocapitalize="off"
        spellcheck={false}
        onInput={({ currentTarget: { value } }) => {
          clearTimeout(timer.current);
          timer.current = setTimeout(() => {
            reported.current = value;
            props.onChange(value);
          }, PAUSE_MS);
        }}
      />
      <kbd>/</kbd>
    </div>
  );
}

interface ChipsProps<T> {
  label: string;
  choices: { value: T; label: string; count?: number }[];
  value: T;
  onChange(value: T): void;
}

export function Chips<T extends string>({ label, choices, value, onChange }: ChipsProps<T>): JSX.Element {
  const row = useRef<HTMLFieldSetElement>(null);
  // On a phone the row scrolls sideways, and the chosen chip may be out of sight.
  useLayoutEffect(() => {
    const chosen = row.current!.querySelector("[aria-pressed=true]")?.getBoundingClientRect();
    if (chosen) row.current!.scrollBy(chosen.left + chosen.width / 2 - innerWidth / 2, 0);
  }, [value]);
  return (
    <fieldset ref={row} class="chips" aria-label={label}>
      {choices.map((choice) => (
        <button
          key={choice.value}
          type="button"
          aria-pressed={choice.value === value}
          onClick={() => onChange(choice.value)}
        >
          {choice.label} {choice.count !== undefined && <span class="count">{grouped(choice.count)}</span>}
        </button>
      ))}
    </fieldset>
  );
}

export function Switch(props: { label: string; isOn: boolean; onChange(isOn: boolean): void }): JSX.Element {
  return (
    <label class="switch">
      <input type="checkbox" checked={props.isOn} onChange={(event) => props.onChange(event.currentTarget.checked)} />
      {props.label}
    </label>
  );
}
