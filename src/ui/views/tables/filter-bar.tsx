import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { TableDescription } from "../../../model/schemas/tables";
import { type Condition, formatFilter } from "../../../tables/query/filter-syntax";
import { useApi } from "../../core/load";
import { Button } from "../../parts/button";
import { Icon } from "../../parts/icon";
import { siteOf } from "../../parts/links";
import type { CrawlProps } from "../run/props";
import { ConditionDialog } from "./condition-dialog";
import { commonFilters, conditionsOf, describeCondition } from "./conditions";

interface Props extends CrawlProps {
  table: TableDescription;
  where: string;
  onChange(where: string): void;
}

/** A chip for each condition of the filter, a button for another, and while there is none, the common filters. */
export function FilterBar({ crawl, table, where, onChange }: Props): JSX.Element {
  const conditions = conditionsOf(where);
  // The place of the condition that is being changed. One past the last is a new condition.
  const [editing, setEditing] = useState<number | null>(null);
  const hasFix = table.name === "cases" && conditions.some(({ column }) => column === "fix");
  const fixes = useApi("GET /api/crawls/:id/findings", hasFix ? { id: crawl.id } : null).data?.fixes;
  const replace = (at: number, ...others: Condition[]): void =>
    onChange(formatFilter(conditions.toSpliced(at, 1, ...others)));

  function chip(condition: Condition, at: number): JSX.Element {
    const isFix = condition.column === "fix" && condition.operator === "=";
    const fix = isFix && fixes?.find(({ index }, place) => (index ?? place) === Number(condition.values));
    const words = fix ? `Fix: ${fix.title}` : describeCondition(condition, table, siteOf(crawl));
    return (
      <span key={at} class="condition">
        <button type="button" class="clip" title={words} onClick={() => setEditing(at)}>
          {words}
        </button>
        <button type="button" aria-label={`Remove the filter ${words}`} onClick={() => replace(at)}>
          <Icon name="close" />
        </button>
      </span>
    );
  }

  return (
    <div class="filter-bar">
      {conditions.map(chip)}
      <Button isSmall icon="plus" onClick={() => setEditing(conditions.length)}>
        Add a filter
      </Button>
      {!where &&
        commonFilters(table).map(([name, filter]) => (
          <Button key={name} isSmall kind="quiet" onClick={() => onChange(filter)}>
            {name}
          </Button>
        ))}
      {editing !== null && (
        <ConditionDialog
          crawl={crawl}
          table={table}
          given={conditions[editing]}
          onSave={(condition) => replace(editing, condition)}
          onClose={() => setEditing(null)}
        />
      )}
    </div>
  );
}
