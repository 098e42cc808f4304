export const jsonLines = (items: object[]): string => items.map((item) => `${JSON.stringify(item)}\n`).join("");
