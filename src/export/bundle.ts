/** The fields of a bundle's first line that say what the file is. */
export const BUNDLE = { format: "sitewalk-bundle", version: 1 } as const;
