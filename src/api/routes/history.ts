import { HISTORY_ROUTES } from "../../contract/history";
import { Problem } from "../../model/problem";
import { alertView, runView } from "../../projects/views";
import { findAlertOf, listAlerts } from "../../store/alerts";
import { findRun, listRuns } from "../../store/projects-runs";
import { compare } from "../compare";
import { LONGEST_WAIT_MS } from "../crawls";
import { projectOf } from "../projects";
import { implement } from "../route";

export const historyRoutes = implement(HISTORY_ROUTES, {
  "GET /api/projects/:id/runs": async (call) => {
    const { id } = await projectOf(call, call.params.id);
    return { runs: (await listRuns(call.env.DB, id, call.query)).map((row) => runView(row, call.env)) };
  },
  "GET /api/projects/:id/runs/:run": async (call) => {
    const { id } = await projectOf(call, call.params.id);
    const run = await findRun(call.env.DB, id, call.params.run);
    if (!run) throw new Problem("not-found", `This project has no run ${call.params.run.slice(0, 60)}.`);
    const alert = await findAlertOf(call.env.DB, id, run.id);
    return { run: runView(run, call.env), alert: alert && alertView(alert) };
  },
  "GET /api/projects/:id/alerts": async (call) => {
    const { id } = await projectOf(call, call.params.id);
    const rows = await listAlerts(call.env.DB, { project: id }, call.query.limit, call.query.offset);
    return { alerts: rows.map(alertView) };
  },
  "GET /api/alerts": async ({ env, caller, query }) => ({
    alerts: (await listAlerts(env.DB, { user: caller.user! }, query.limit, query.offset)).map(alertView),
  }),
  "GET /api/compare": async (call) => {
    const { before, after, wait } = call.query;
    const polled = await compare(call, before, after, Math.min(wait, LONGEST_WAIT_MS));
    return "value" in polled ? polled.value : { progress: polled.progress };
  },
});
