import type { ComponentChildren, JSX } from "preact";
import { grouped } from "../../model/wording";
import { useRemembered } from "../core/memory";
import { Button } from "./button";
import { Icon, type IconName } from "./icon";

interface CardProps {
  title: string;
  /** Beside the title: a count, a link or a button. */
  aside?: ComponentChildren;
  /** Its content is a list or a table that runs to the edges. */
  isFlush?: boolean;
  children: ComponentChildren;
}

export function Card({ title, aside, isFlush, children }: CardProps): JSX.Element {
  return (
    <section class={`card ${isFlush ? "flush" : ""}`}>
      <header>
        <h2>{title}</h2>
        {aside !== undefined && <div class="aside">{aside}</div>}
      </header>
      {children}
    </section>
  );
}

export function Heading(props: {
  title: string;
  above?: ComponentChildren;
  meta?: ComponentChildren;
  children?: ComponentChildren;
}): JSX.Element {
  return (
    <header class="heading">
      <div>
        {props.above}
        <h1>{props.title}</h1>
        {props.meta && <p class="meta">{props.meta}</p>}
      </div>
      <div class="actions">{props.children}</div>
    </header>
  );
}

export const BackLink = ({ href, children }: { href: string; children: ComponentChildren }): JSX.Element => (
  <a class="back" href={href}>
    <Icon name="back" />
    {children}
  </a>
);

export interface Tab {
  href: string;
  label: string;
  icon: IconName;
  isCurrent: boolean;
  count?: number;
}

/** A view's buttons: under the heading on a wide screen, and at the bottom of the screen on a phone. */
export function Tabs({ label, tabs }: { label: string; tabs: Tab[] }): JSX.Element {
  return (
    <nav class="tabs" aria-label={label}>
      {tabs.map((tab) => (
        <a key={tab.href} href={tab.href} aria-current={tab.isCurrent ? "page" : undefined}>
          <Icon name={tab.icon} />
          {tab.label} {tab.count !== undefined && <span class="count">{grouped(tab.count)}</span>}
        </a>
      ))}
    </nav>
  );
}

/** A row that unfolds. What it hides is built only once it is open. */
export function Fold(props: {
  id?: string;
  /** With a name, it is still open when the user comes Back. */
  name?: string;
  head: ComponentChildren;
  isOpen?: boolean;
  onToggle?(isOpen: boolean): void;
  children: ComponentChildren;
}): JSX.Element {
  const [isOpen, setOpen] = useRemembered(props.name, () => props.isOpen ?? false);
  return (
    <details
      id={props.id}
      class="fold"
      open={isOpen}
      onToggle={({ currentTarget: { open } }) => {
        if (open !== isOpen) props.onToggle?.(open);
        setOpen(open);
      }}
    >
      <summary>
        {props.head}
        <Icon name="next" />
      </summary>
      {isOpen && <div class="fold-body">{props.children}</div>}
    </details>
  );
}

/** The first few of a list, and a button for more. With a name, Back restores how many were shown. */
export function useFirst<T>(items: T[], first: number, name?: string): [shown: T[], more: JSX.Element | null] {
  const [asked, setCount] = useRemembered(name, () => first);
  // The button would take as much room as a last row or two.
  const count = items.length - asked > 2 ? asked : items.length;
  const step = Math.min(items.length - count, 200);
  const more = step > 0 && (
    <div class="more">
      <Button isSmall onClick={() => setCount(count + step)}>
        Show {grouped(step)} more
      </Button>
    </div>
  );
  return [items.slice(0, count), more || null];
}

/** A table of figures, with a name at the start of each row. On a phone it scrolls sideways under those names. */
export function Table({
  label,
  columns,
  children,
}: {
  label: string;
  columns: string[];
  children: ComponentChildren;
}): JSX.Element {
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard must be able to scroll it
    <section class="figures" aria-label={label} tabIndex={0}>
      <table>
        <thead>
          <tr>
            {columns.map((column) => (
              <th key={column} scope="col">
                {column}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>{children}</tbody>
      </table>
    </section>
  );
}
