/** One option of `optionsSchema` as JSON Schema, which the CLI's flags and the UI's form are made from. */
export interface OptionSchema {
  type: "boolean" | "integer" | "number" | "string" | "array" | "object";
  description: string;
  group?: string;
  flag?: string;
  /** How a value is written, as in `NAME: VALUE`. */
  value?: string;
  enum?: string[];
  default?: unknown;
  minimum?: number;
  maximum?: number;
  additionalProperties?: { type: string };
}
