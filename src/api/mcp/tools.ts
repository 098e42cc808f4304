import { attachData, checkMigration, findLinkOpportunities } from "./attachments";
import { compareRuns } from "./compare";
import { continueCrawl, getCrawl, readPage, triggerCrawl } from "./crawls";
import { getFindings } from "./findings";
import { listPagesTool } from "./pages";
import { createProjectTool, getProjectHealth, listProjectsTool } from "./projects";
import { searchPages } from "./search";
import { listTables, queryTableTool, saveSegmentTool } from "./tables";
import type { Tool } from "./tool";
import { getWordCounts } from "./words";

export const TOOLS: Tool[] = [
  listProjectsTool,
  createProjectTool,
  triggerCrawl,
  getCrawl,
  continueCrawl,
  getProjectHealth,
  getFindings,
  compareRuns,
  listPagesTool,
  listTables,
  queryTableTool,
  saveSegmentTool,
  readPage,
  searchPages,
  getWordCounts,
  attachData,
  checkMigration,
  findLinkOpportunities,
];
