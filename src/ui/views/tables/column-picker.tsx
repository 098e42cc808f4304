import type { JSX } from "preact";
import type { TableDescription } from "../../../model/schemas/tables";
import { Button } from "../../parts/button";
import { Dialog } from "../../parts/dialog";
import { chosenNames, pickedColumns } from "./columns";

interface Props {
  table: TableDescription;
  /** The names of the columns that cannot be hidden. */
  needed: string[];
  onClose(): void;
}

export function ColumnPicker({ table, needed, onClose }: Props): JSX.Element {
  const names = chosenNames(table);
  const pick = (picked?: string[]): void => pickedColumns.set({ ...pickedColumns.value, [table.name]: picked });
  const toggle = (name: string): void =>
    pick(names.includes(name) ? names.filter((it) => it !== name) : [...names, name]);
  return (
    <Dialog isWide title="Columns" onClose={onClose}>
      <div class="choices">
        {table.columns.map(({ name, label, description }) => (
          <label key={name} title={description}>
            <input
              type="checkbox"
              checked={names.includes(name) || needed.includes(name)}
              disabled={needed.includes(name)}
              onChange={() => toggle(name)}
            />
            {label}
          </label>
        ))}
      </div>
      <div class="actions">
        <Button isSmall onClick={() => pick(table.columns.map(({ name }) => name))}>
          Show all
        </Button>
        <Button isSmall onClick={() => pick()}>
          Reset
        </Button>
      </div>
    </Dialog>
  );
}
