import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { ColumnDescription, TableDescription } from "../../../model/schemas/tables";
import { type Condition, formatFilter } from "../../../tables/query/filter-syntax";
import { api } from "../../core/api";
import { Dialog } from "../../parts/dialog";
import { Field, Form, textOf } from "../../parts/form";
import type { CrawlProps } from "../run/props";
import { valueName } from "./cells";
import { mainColumn } from "./columns";
import { type Comparison, comparisonsOf } from "./conditions";

interface Props extends CrawlProps {
  table: TableDescription;
  /** The condition to change. Without it, a new one is made. */
  given?: Condition;
  onSave(condition: Condition): void;
  onClose(): void;
}

function ValueFields({ column, values }: { column: ColumnDescription; values: string[] }): JSX.Element {
  if (column.values) {
    return (
      <fieldset class="choices" aria-label="Values">
        {column.values.map((value) => (
          <label key={value}>
            <input type="checkbox" name="value" value={value} defaultChecked={values.includes(value)} />
            {valueName(column.name, value)}
          </label>
        ))}
      </fieldset>
    );
  }
  const hint = /status$/i.test(column.name)
    ? "Such as 404, or 301, 302, or 5xx"
    : column.type === "url" && "A URL, a path or a part of one";
  return (
    <Field label="Value" hint={hint}>
      {(ties) => (
        <input
          {...ties}
          name="value"
          required
          defaultValue={values.join(", ")}
          autocomplete="off"
          autocapitalize="off"
          spellcheck={false}
        />
      )}
    </Field>
  );
}

function typedValues(data: FormData, column: ColumnDescription, given?: Condition): string[] {
  if (column.values) return data.getAll("value") as string[];
  const text = textOf(data, "value");
  if (text === given?.values.join(", ")) return given.values;
  if (column.type !== "number") return [text];
  // 1,500 is one number, as the table shows it, and 301, 302 or 301,302 are two statuses.
  const isGrouped = !/status$/i.test(column.name) && /^\d{1,3}(,\d{3})+$/.test(text);
  return isGrouped ? [text.replaceAll(",", "")] : text.split(/[\s,]+/).filter(Boolean);
}

export function ConditionDialog({ crawl, table, given, onSave, onClose }: Props): JSX.Element {
  const named = (name?: string): ColumnDescription => table.columns.find((it) => it.name === name) ?? mainColumn(table);
  const [column, setColumn] = useState(named(given?.column));
  const [wanted, setWanted] = useState(given?.operator);
  const comparisons = comparisonsOf(column);
  const operator = wanted && wanted in comparisons ? wanted : (Object.keys(comparisons)[0] as Comparison);
  const takesValue = operator !== "is" && operator !== "not";

  async function save(data: FormData): Promise<void> {
    const condition = { column: column.name, operator, values: takesValue ? typedValues(data, column, given) : [] };
    if (takesValue && condition.values.length === 0) throw new Error("Choose at least one value.");
    // The server refuses a value that does not suit the column, and the dialog then stays open with its reason.
    const query = { where: formatFilter([condition]), limit: 0, wait: 0 };
    await api.call("GET /api/crawls/:id/tables/:table", { id: crawl.id, table: table.name, query });
    onSave(condition);
    onClose();
  }

  return (
    <Dialog title="Filter" onClose={onClose}>
      <Form submit="Apply the filter" onSubmit={save}>
        <Field label="Column" hint={column.description}>
          {(ties) => (
            <select
              {...ties}
              value={column.name}
              onChange={({ currentTarget }) => {
                setColumn(named(currentTarget.value));
                setWanted(undefined);
              }}
            >
              {table.columns
                .toSorted((a, b) => a.label.localeCompare(b.label))
                .map(({ name, label }) => (
                  <option key={name} value={name}>
                    {label}
                  </option>
                ))}
            </select>
          )}
        </Field>
        <Field label="Comparison">
          {(ties) => (
            <select
              {...ties}
              value={operator}
              onChange={({ currentTarget }) => setWanted(currentTarget.value as Comparison)}
            >
              {Object.entries(comparisons).map(([value, words]) => (
                <option key={value} value={value}>
                  {words}
                </option>
              ))}
            </select>
          )}
        </Field>
        {takesValue && (
          <ValueFields key={column.name} column={column} values={given?.column === column.name ? given.values : []} />
        )}
      </Form>
    </Dialog>
  );
}
