import type { SavedProject } from "../../../model/projects";
import { Cell } from "../../core/cell";
import { refresh } from "../../core/load";
import { navigate } from "../../core/router";
import { toast } from "../../core/toasts";

/** What the last save said, the webhook's secret included. It is shown until the project is left. */
export const lastSave = new Cell<SavedProject | null>(null);

export function showSaved(saved: SavedProject, warnings: string[]): void {
  lastSave.set({ ...saved, notices: [...warnings, ...saved.notices] });
  refresh();
  navigate(`/projects/${saved.project.id}`);
  toast(`Saved ${saved.project.name}.`);
}
