export type { OptionSchema } from "./schemas/server";
