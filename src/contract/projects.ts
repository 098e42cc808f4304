import * as z from "zod";
import { PROJECT_LIMITS } from "../model/projects";
import { optionChanges, projectChange, projectUpdate } from "./project-bodies";
import { paging } from "./queries";
import type { RouteSpecs } from "./spec";

export const PROJECT_ROUTES = {
  "GET /api/projects": {
    summary: "List your projects, by name",
    access: "user",
    query: z.object(paging(PROJECT_LIMITS.projects)),
    response: "ProjectList",
  },
  "POST /api/projects": {
    summary: "Create a project",
    access: "user",
    body: projectChange,
    status: 201,
    response: "SavedProject",
  },
  "GET /api/projects/:id": {
    summary: "A project, by id or name",
    access: "user",
    response: "OneProject",
  },
  "PATCH /api/projects/:id": {
    summary: "Change a project; what is left out stays",
    access: "user",
    body: projectUpdate,
    response: "SavedProject",
  },
  "DELETE /api/projects/:id": {
    summary: "Delete a project, with its runs and alerts",
    access: "user",
    response: "Empty",
  },
  "POST /api/projects/:id/crawls": {
    summary: "Start a run; with options of its own, it stays out of the history and raises no alert",
    access: "user",
    body: optionChanges,
    status: 202,
    response: "Started",
  },
  "POST /api/projects/:id/webhook/test": {
    summary: "Post a sample alert to the project's webhook",
    access: "user",
    response: "WebhookTest",
  },
  "POST /api/schedules/wake": {
    summary: "Set the alarms of everyone's projects again, after the database was restored",
    access: "owner",
    query: z.object(paging(PROJECT_LIMITS.projects)),
    response: "Woken",
  },
} satisfies RouteSpecs;
