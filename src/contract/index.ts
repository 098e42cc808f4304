import type { ATTACHMENT_ROUTES } from "./attachments";
import type { CRAWL_ROUTES } from "./crawls";
import type { HISTORY_ROUTES } from "./history";
import type { LOOKUP_ROUTES } from "./lookups";
import type { PROJECT_ROUTES } from "./projects";
import type { REPORT_ROUTES } from "./report";
import type { RESULT_ROUTES } from "./results";
import type { STREAM_ROUTES } from "./stream";
import type { TABLE_ROUTES } from "./tables";
import type { TEXT_ROUTES } from "./text";
import type { USER_ROUTES } from "./users";

/** Every route of Sitewalk's own API, by its method and path. The handlers are in `api/routes`. */
export type Contract = typeof CRAWL_ROUTES &
  typeof RESULT_ROUTES &
  typeof REPORT_ROUTES &
  typeof STREAM_ROUTES &
  typeof TABLE_ROUTES &
  typeof ATTACHMENT_ROUTES &
  typeof LOOKUP_ROUTES &
  typeof PROJECT_ROUTES &
  typeof HISTORY_ROUTES &
  typeof USER_ROUTES &
  typeof TEXT_ROUTES;
