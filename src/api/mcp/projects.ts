import * as z from "zod";
import { optionChanges, projectChange } from "../../contract/project-bodies";
import type { AuditReport } from "../../model/audit";
import { optionsSchema } from "../../model/options";
import { type Project, runOutcome } from "../../model/projects";
import { crawlOf } from "../crawls";
import { createProject, ownProjects, showProject } from "../projects";
import { crawlIdOf, pageArguments, projectArgument, tool } from "./tool";

const OPPORTUNITIES = 5;

const brief = ({ id, name, url, schedule, nextRunAt, lastRun, lastComplete }: Project): object => ({
  id,
  name,
  url,
  ...(schedule && { schedule, nextRunAt }),
  lastRun: lastRun && {
    id: lastRun.id,
    state: lastRun.state,
    outcome: runOutcome(lastRun),
    createdAt: lastRun.createdAt,
  },
  score: lastComplete?.audit?.scores.overall,
});

const { url: _, ...optionSchemas } = z.toJSONSchema(optionsSchema, { io: "input" }).properties!;

/** Each option's type and description, without the bounds and help sections that would only use up a model's context. */
const describedOptions = Object.entries(optionSchemas).map(([name, schema]) => {
  const { type, description, enum: values, items } = schema as z.core.JSONSchema.JSONSchema;
  return [name, { type, description, enum: values, items: items && { type: "string" } }];
});

export const listProjectsTool = tool({
  name: "list_projects",
  description: "List your projects, with each one's schedule, last run and score.",
  input: z.strictObject(pageArguments(25)),
  async run(call, { offset, limit }) {
    const projects = await ownProjects(call, limit + 1, offset);
    return { projects: projects.slice(0, limit).map(brief), nextOffset: projects[limit] && offset + limit };
  },
});

export const createProjectTool = tool({
  name: "create_project",
  description: "Save a site with its crawl options and an optional schedule. It starts no crawl; trigger_crawl does.",
  acts: true,
  input: projectChange
    .pick({ url: true, name: true, schedule: true, keepRuns: true })
    .required({ url: true })
    .extend({
      options: optionChanges
        .meta({ description: "Crawl options", properties: Object.fromEntries(describedOptions) })
        .optional(),
    }),
  async run(call, input) {
    const { project, notices } = await createProject(call, input);
    return { ...brief(project), notices };
  },
});

export const getProjectHealth = tool({
  name: "get_project_health",
  description:
    "A project's last complete run: overall and area scores (0 to 100), open findings by severity, what changed since the run before, and the fixes that clear the most.",
  input: z.strictObject({ project: projectArgument }),
  async run(call, input) {
    const project = await showProject(call, input.project);
    const run = project.lastComplete;
    const { object } = await crawlOf(call, run?.id ?? (await crawlIdOf(call, project.id)));
    const { scores, fixes }: AuditReport = JSON.parse(await object.findings());
    const topOpportunities = fixes.slice(0, OPPORTUNITIES).map(({ title, severity, rules, clears, evidence }) => ({
      title,
      severity,
      rules,
      clears,
      example: evidence[0]?.url,
    }));
    return {
      ...brief(project),
      crawl: run?.id,
      crawledAt: run?.createdAt,
      pages: run?.pages,
      scores,
      failedRulesBySeverity: run?.audit?.bySeverity,
      sinceRunBefore: run?.changes,
      site: { topOpportunities, lastRunTrouble: project.lastRun?.trouble ?? undefined },
    };
  },
});
