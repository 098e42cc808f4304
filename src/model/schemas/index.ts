// The shapes of the API's answers. Each schema has a type of the same name, and `/api/openapi.json` lists it by that name.
// Import from this folder with `import type` only: answers are never validated, and building schemas slows a start.
export * from "./adapters";
export * from "./audit";
export * from "./compare";
export * from "./crawls";
export * from "./pages";
export * from "./pagespeed";
export * from "./projects";
export * from "./search";
export * from "./server";
export * from "./summary";
export * from "./users";
export * from "./words";
