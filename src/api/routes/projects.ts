import { PROJECT_ROUTES } from "../../contract/projects";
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
import { implement } from "../route";

export const projectRoutes = implement(PROJECT_ROUTES, {
  "GET /api/projects": async (call) => ({ projects: await ownProjects(call, call.query.limit, call.query.offset) }),
  "POST /api/projects": (call) => createProject(call, call.body),
  "GET /api/projects/:id": async (call) => ({ project: await showProject(call, call.params.id) }),
  "PATCH /api/projects/:id": (call) => updateProject(call, call.params.id, call.body),
  "DELETE /api/projects/:id": async (call) => {
    const { id } = await projectOf(call, call.params.id);
    await call.env.PROJECT.getByName(id).delete(id);
    return {};
  },
  "POST /api/projects/:id/crawls": (call) => runProject(call, call.params.id, call.body),
  "POST /api/projects/:id/webhook/test": (call) => testWebhook(call, call.params.id),
  "POST /api/schedules/wake": async ({ env, query }) => {
    const ids = await everyProjectId(env.DB, query.limit, query.offset);
    for (const id of ids) await env.PROJECT.getByName(id).wake(id);
    return { woken: ids.length };
  },
});
