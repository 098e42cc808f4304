export type { CutOff, Summary } from "./schemas/summary";

export interface Hop {
  url: string;
  status: number;
}

export interface ExportLink {
  url: string;
  anchor: string;
  rel: string;
}

/** A part of a page that is costly to read, and so is read only on request. `data` is metadata, schema and fields. */
export type PageDetail = "links" | "content" | "data";
