import { crawllerRoutes } from "../crawller/routes";
import { firecrawlRoutes } from "../firecrawl/routes";
import type { Route } from "../route";
import { attachmentRoutes } from "./attachments";
import { crawlRoutes } from "./crawls";
import { historyRoutes } from "./history";
import { lookupRoutes } from "./lookups";
import { mcpRoutes } from "./mcp";
import { projectRoutes } from "./projects";
import { reportRoutes } from "./report";
import { resultRoutes } from "./results";
import { streamRoutes } from "./stream";
import { tableRoutes } from "./tables";
import { textRoutes } from "./text";
import { userRoutes } from "./users";

export const ROUTES: Route[] = [
  ...crawlRoutes,
  ...resultRoutes,
  ...reportRoutes,
  ...streamRoutes,
  ...tableRoutes,
  ...attachmentRoutes,
  ...lookupRoutes,
  ...projectRoutes,
  ...historyRoutes,
  ...userRoutes,
  ...textRoutes,
  ...mcpRoutes,
  ...firecrawlRoutes,
  ...crawllerRoutes,
];
