// Every shape that a route may name as its `response`. `/api/openapi.json` lists each under the same name.
// Only that route loads this file. Everything else imports its types, since answers are never validated.
export {
  Attached,
  Attachment,
  AttachmentList,
  Migration,
  MigrationStarted,
  Opportunities,
  UploadAnswer,
  UrlHashes,
} from "../model/schemas/attachments";
export * from "../model/schemas/audit";
export * from "../model/schemas/compare";
export * from "../model/schemas/crawls";
export * from "../model/schemas/firecrawl";
export * from "../model/schemas/pages";
export * from "../model/schemas/pagespeed";
export * from "../model/schemas/projects";
export * from "../model/schemas/search";
export * from "../model/schemas/server";
export * from "../model/schemas/summary";
export * from "../model/schemas/tables";
export * from "../model/schemas/users";
export * from "../model/schemas/words";
export * from "../tables/schemas";
export * from "../tables/stream-schemas";
export * from "./crawller-responses";
export * from "./page-responses";
