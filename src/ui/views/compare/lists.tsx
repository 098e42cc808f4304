import type { JSX } from "preact";
import { readable } from "../../../export/escape";
import type { Capped, Change, ComparedUrl, RuleChange } from "../../../model/compare";
import { grouped } from "../../../model/wording";
import { Card, Fold, useFirst } from "../../parts/layout";
import { crawlHref } from "../../parts/links";
import { SeverityBadge } from "../../parts/marks";

/** `id` is the crawl that the items link into. */
interface Props<T> {
  title: string;
  list: Capped<T>;
  id: string;
}

export function ChangeList({
  title,
  list,
  id,
  isOpen,
}: Props<Change | ComparedUrl> & { isOpen: boolean }): JSX.Element {
  const [shown, more] = useFirst(list.items, 10);
  return (
    <Fold
      isOpen={isOpen}
      head={
        <>
          <b class="grow">{title}</b>
          <span class="figure">{grouped(list.count)}</span>
        </>
      }
    >
      <div>
        <ul class="evidence">
          {shown.map((item) => (
            <li key={item.path}>
              <a class="url" href={crawlHref(id, "page", { url: item.path })}>
                {readable(item.path)}
              </a>
              {"before" in item && (
                <div>
                  <del>{item.before ?? "none"}</del> → <ins>{item.after ?? "none"}</ins>
                </div>
              )}
            </li>
          ))}
        </ul>
        {more ??
          (list.count > shown.length && (
            <small>{`The first ${grouped(shown.length)} of ${grouped(list.count)}.`}</small>
          ))}
      </div>
    </Fold>
  );
}

export function RuleChanges({ title, list, id }: Props<RuleChange>): JSX.Element {
  const [shown, more] = useFirst(list.items, 8);
  return (
    <Card isFlush title={title} aside={grouped(list.count)}>
      <ul class="rows">
        {shown.map(({ rule, severity, title: name, count }) => (
          <li key={rule}>
            <a class="row" href={crawlHref(id, "findings", { rule })}>
              <SeverityBadge of={severity} />
              <span class="grow">{name}</span>
              <small>{grouped(count)}</small>
            </a>
          </li>
        ))}
        {!shown.length && <li class="row soft">None.</li>}
      </ul>
      {more}
    </Card>
  );
}
