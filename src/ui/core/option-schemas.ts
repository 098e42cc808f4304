import type { OptionSchema } from "../../model/option-schema";
import { type Loaded, useApi } from "./load";

export type OptionSchemas = Record<string, OptionSchema>;

export function useOptionSchemas(isWanted = true): Loaded<OptionSchemas> {
  const loaded = useApi("GET /api/options", isWanted ? {} : null);
  return { ...loaded, data: loaded.data?.schema.properties };
}
