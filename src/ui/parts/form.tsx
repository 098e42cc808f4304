import type { ComponentChildren, JSX } from "preact";
import { useId, useLayoutEffect } from "preact/hooks";
import { useAction } from "../core/action";
import { leavingQuestion } from "../core/router";
import { Button } from "./button";
import { ErrorNote } from "./note";

export const textOf = (data: FormData, name: string): string => String(data.get(name) ?? "").trim();

interface FormProps {
  submit: string;
  isDanger?: boolean;
  /** Once something has been typed, the user is asked before leaving the form. */
  guardsEdits?: boolean;
  onSubmit(data: FormData, form: HTMLFormElement): unknown;
  children?: ComponentChildren;
}

/** A form that keeps what was typed when the server refuses it, and says why. */
export function Form({ submit, isDanger, guardsEdits, onSubmit, children }: FormProps): JSX.Element {
  const action = useAction((form: HTMLFormElement) => onSubmit(new FormData(form), form), { inPlace: true });
  // The question must go with the form. `useEffect` would leave it for a frame, in which it would be asked again.
  useLayoutEffect(() => (guardsEdits ? () => leavingQuestion.set(null) : undefined), []);
  return (
    <form
      class="form"
      onInput={() => guardsEdits && leavingQuestion.set("Your changes are not saved. Leave, and lose them?")}
      onSubmit={(event) => {
        event.preventDefault();
        action.run(event.currentTarget);
      }}
    >
      {children}
      <footer>
        <ErrorNote error={action.error} />
        <div class="actions">
          <Button kind={isDanger ? "danger" : "primary"} isBusy={action.isBusy}>
            {submit}
          </Button>
        </div>
      </footer>
    </form>
  );
}

interface FieldProps {
  label: string;
  hint?: ComponentChildren;
  /** The control, given the attributes that tie it to its label and hint. */
  children(ties: { id: string; "aria-describedby"?: string }): ComponentChildren;
}

export function Field({ label, hint, children }: FieldProps): JSX.Element {
  const id = useId();
  return (
    <div class="field">
      <label for={id}>{label}</label>
      {children({ id, "aria-describedby": hint ? `${id}-hint` : undefined })}
      {hint && <small id={`${id}-hint`}>{hint}</small>}
    </div>
  );
}

export function Check(props: { name: string; label: string; hint?: string; isOn?: boolean }): JSX.Element {
  return (
    <label class="check">
      <input type="checkbox" name={props.name} defaultChecked={props.isOn} />
      <span>
        {props.label} {props.hint && <small>{props.hint}</small>}
      </span>
    </label>
  );
}
