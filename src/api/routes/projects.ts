import * as z from "zod";
import { PROJECT_LIMITS } from "../../model/projects";
import { everyProjectId } from "../../store/projects";
import {
  createProject,
  ownProjects,
  projectOf,
  runProject,
  showProject,
  testWebhook,
  updateProject,
} from "../projects";
import { type Route, route } from "../route";
import { historyRoutes } from "./history";
import { mcpRoutes } from "./mcp";
import { optionChanges, projectChange, projectUpdate } from "./project-bodies";
import { paging } from "./queries";
import { userRoutes } from "./users";

export const projectRoutes: Route[] = [
  route({
    method: "GET",
    path: "/api/projects",
    summary: "List your projects, by name",
    access: "user",
    query: z.object(paging(PROJECT_LIMITS.projects)),
    handle: async (call) => ({ projects: await ownProjects(call, call.query.limit, call.query.offset) }),
  }),
  route({
    method: "POST",
    path: "/api/projects",
    summary: "Create a project",
    access: "user",
    body: projectChange,
    status: 201,
    handle: (call) => createProject(call, call.body),
  }),
  route({
    method: "GET",
    path: "/api/projects/:id",
    summary: "A project, by id or name",
    access: "user",
    handle: async (call) => ({ project: await showProject(call, call.params.id!) }),
  }),
  route({
    method: "PATCH",
    path: "/api/projects/:id",
    summary: "Change a project; what is left out stays",
    access: "user",
    body: projectUpdate,
    handle: (call) => updateProject(call, call.params.id!, call.body),
  }),
  route({
    method: "DELETE",
    path: "/api/projects/:id",
    summary: "Delete a project, with its runs and alerts",
    access: "user",
    async handle(call) {
      const { id } = await projectOf(call, call.params.id!);
      await call.env.PROJECT.getByName(id).delete(id);
      return {};
    },
  }),
  route({
    method: "POST",
    path: "/api/projects/:id/crawls",
    summary: "Start a run; with options of its own, it stays out of the history and raises no alert",
    access: "user",
    body: optionChanges,
    status: 202,
    handle: (call) => runProject(call, call.params.id!, call.body),
  }),
  route({
    method: "POST",
    path: "/api/projects/:id/webhook/test",
    summary: "Post a sample alert to the project's webhook",
    access: "user",
    handle: (call) => testWebhook(call, call.params.id!),
  }),
  route({
    method: "POST",
    path: "/api/schedules/wake",
    summary: "Set the alarms of everyone's projects again, after the database was restored",
    access: "owner",
    query: z.object(paging(PROJECT_LIMITS.projects)),
    async handle({ env, query }) {
      const ids = await everyProjectId(env.DB, query.limit, query.offset);
      for (const id of ids) await env.PROJECT.getByName(id).wake(id);
      return { woken: ids.length };
    },
  }),
  ...historyRoutes,
  ...userRoutes,
  ...mcpRoutes,
];
