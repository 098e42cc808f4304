import type { ComponentChildren, JSX } from "preact";
import { useAction } from "../core/action";
import { toast } from "../core/toasts";
import { Icon, type IconName } from "./icon";

interface Props {
  /**
   * The button is busy until the returned promise settles, and shows any error. Without `onClick`, it submits its form.
   */
  onClick?: () => unknown;
  kind?: "primary" | "quiet" | "danger";
  icon?: IconName;
  /** The name of a button that shows only its icon. */
  label?: string;
  isBusy?: boolean;
  isSmall?: boolean;
  children?: ComponentChildren;
}

export function Button({ onClick, kind, icon, label, isBusy, isSmall, children }: Props): JSX.Element {
  const action = useAction(() => onClick?.());
  return (
    <button
      type={onClick ? "button" : "submit"}
      class={`button ${kind ?? ""} ${isSmall ? "small" : ""} ${children ? "" : "square"}`}
      aria-label={label}
      title={label}
      aria-busy={isBusy || action.isBusy}
      onClick={onClick && (() => action.run())}
    >
      {icon && <Icon name={icon} />}
      {children && <span>{children}</span>}
    </button>
  );
}

/** The clipboard exists only on https and localhost; elsewhere the text is there to select. */
export const CopyButton = ({ text }: { text: string }): JSX.Element | null =>
  navigator.clipboard ? (
    <Button isSmall icon="copy" onClick={() => navigator.clipboard.writeText(text).then(() => toast("Copied."))}>
      Copy
    </Button>
  ) : null;
