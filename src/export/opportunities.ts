import type { Opportunities } from "../model/schemas/attachments";
import { csvHeader, csvRows } from "./spreadsheet";

const COLUMNS = ["url", "title", "pageRank", "phrase", "sentence", "mentions"] as const;

export const opportunitiesCsv = ({ target, opportunities }: Opportunities): string =>
  csvHeader([...COLUMNS, "target"]) +
  csvRows(opportunities.map((row) => [...COLUMNS.map((name) => row[name]), target]));
