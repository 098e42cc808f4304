import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { useCell } from "../../core/cell";
import { storedCell } from "../../core/storage";
import { Button } from "../../parts/button";
import { Dialog } from "../../parts/dialog";
import { COLUMNS, DEFAULT_COLUMNS } from "./columns";

/** The names of the columns that the user chose in this browser, or null for the default ones. */
export const pickedColumns = storedCell<string[] | null>("sitewalk-page-columns", null);

export function ColumnPicker(): JSX.Element {
  const [isOpen, setOpen] = useState(false);
  const names = useCell(pickedColumns) ?? DEFAULT_COLUMNS;
  const toggle = (name: string): void =>
    pickedColumns.set(names.includes(name) ? names.filter((it) => it !== name) : [...names, name]);
  return (
    <span class="column-picker">
      <Button isSmall onClick={() => setOpen(true)}>
        Columns
      </Button>
      {isOpen && (
        <Dialog isWide title="Columns" onClose={() => setOpen(false)}>
          <div class="column-choices">
            {COLUMNS.map(({ name, label }) => (
              <label key={name}>
                {/* The URL is the row's link, so it always shows. */}
                <input
                  type="checkbox"
                  checked={names.includes(name)}
                  disabled={name === "url"}
                  onChange={() => toggle(name)}
                />
                {label}
              </label>
            ))}
          </div>
          <div>
            <Button isSmall onClick={() => pickedColumns.set(null)}>
              Reset
            </Button>
          </div>
        </Dialog>
      )}
    </span>
  );
}
