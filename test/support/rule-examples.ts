const files = import.meta.glob(["../../src/audit/examples/*.ts", "!**/example.ts"], {
  eager: true,
  import: "examples",
});

/** Each rule's failing and passing example, by the rule's id. */
export const EXAMPLES = Object.assign({}, ...Object.values(files));
