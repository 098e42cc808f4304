export type { Repeat } from "./schemas/crawls";
