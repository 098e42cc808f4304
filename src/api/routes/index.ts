import type { Route } from "../route";
import { adapterRoutes } from "./adapters";
import { crawlRoutes } from "./crawls";
import { lookupRoutes } from "./lookups";
import { projectRoutes } from "./projects";
import { resultRoutes } from "./results";
import { textRoutes } from "./text";
import { wakeRoute } from "./wake";

export const ROUTES: Route[] = [
  wakeRoute,
  ...crawlRoutes,
  ...resultRoutes,
  ...lookupRoutes,
  ...projectRoutes,
  ...textRoutes,
  ...adapterRoutes,
];
