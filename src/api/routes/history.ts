import * as z from "zod";
import { FIRST_WAIT_MS } from "../../model/limits";
import { Problem } from "../../model/problem";
import { alertView, runView } from "../../projects/views";
import { findAlertOf, listAlerts } from "../../store/alerts";
import { findRun, listRuns } from "../../store/projects-runs";
import { compare } from "../compare";
import { LONGEST_WAIT_MS } from "../crawls";
import { projectOf } from "../projects";
import { type Route, route } from "../route";
import { paging, wholeNumber } from "./queries";

export const historyRoutes: Route[] = [
  route({
    method: "GET",
    path: "/api/projects/:id/runs",
    summary: "A project's runs, newest first",
    access: "user",
    query: z.object({
      ...paging(50),
      extra: z.stringbool().default(false).describe("List the runs that had options of their own instead"),
    }),
    async handle(call) {
      const { id } = await projectOf(call, call.params.id!);
      return { runs: (await listRuns(call.env.DB, id, call.query)).map((row) => runView(row, call.env)) };
    },
  }),
  route({
    method: "GET",
    path: "/api/projects/:id/runs/:run",
    summary: "One run, with what changed and its alert",
    access: "user",
    async handle(call) {
      const { id } = await projectOf(call, call.params.id!);
      const run = await findRun(call.env.DB, id, call.params.run!);
      if (!run) throw new Problem("not-found", `This project has no run ${call.params.run!.slice(0, 60)}.`);
      const alert = await findAlertOf(call.env.DB, id, run.id);
      return { run: runView(run, call.env), alert: alert && alertView(alert) };
    },
  }),
  route({
    method: "GET",
    path: "/api/projects/:id/alerts",
    summary: "A project's alerts, newest first",
    access: "user",
    query: z.object(paging(50)),
    async handle(call) {
      const { id } = await projectOf(call, call.params.id!);
      const rows = await listAlerts(call.env.DB, { project: id }, call.query.limit, call.query.offset);
      return { alerts: rows.map(alertView) };
    },
  }),
  route({
    method: "GET",
    path: "/api/alerts",
    summary: "The alerts of all your projects, newest first",
    access: "user",
    query: z.object(paging(50)),
    handle: async ({ env, caller, query }) => ({
      alerts: (await listAlerts(env.DB, { user: caller.user! }, query.limit, query.offset)).map(alertView),
    }),
  }),
  route({
    method: "GET",
    path: "/api/compare",
    summary: "What changed between two crawls, by path; 202 with progress while it works, so ask again",
    access: "anyone",
    query: z.object({
      before: z.string().min(1),
      after: z.string().min(1),
      wait: wholeNumber(0).default(FIRST_WAIT_MS).describe("Milliseconds to wait for the result, up to 30,000"),
    }),
    async handle(call) {
      const { before, after, wait } = call.query;
      const polled = await compare(call, before, after, Math.min(wait, LONGEST_WAIT_MS));
      if ("value" in polled) return polled.value;
      return Response.json({ success: true, progress: polled.progress }, { status: 202 });
    },
  }),
];
