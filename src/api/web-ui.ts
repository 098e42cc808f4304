import type { MiddlewareHandler } from "hono";
import type { Env } from "../objects/env";

/** The addresses that `ui/app.tsx` has a view for. */
const UI_PATH = /^\/((crawls|projects|account|sign-in)(\/.*)?)?$/;
const API_PATH = /^\/(api|mcp|v\d)(\/|$)/;

/**
 * Answers the UI's own addresses with its one HTML page. A person who opens any other address gets that page too, with
 * status 404. A program goes on to the routes, and to their JSON 404.
 */
export const serveWebUi: MiddlewareHandler<{ Bindings: Env }> = async (c, next) => {
  const { method, path } = c.req;
  const isKnown = UI_PATH.test(path);
  const isOpenedInBrowser = c.req.header("sec-fetch-dest") === "document" && !API_PATH.test(path);
  if (!["GET", "HEAD"].includes(method) || !(isKnown || isOpenedInBrowser)) return next();
  const page = await c.env.ASSETS.fetch(new URL("/", c.req.url));
  return new Response(page.body, { headers: page.headers, status: isKnown ? page.status : 404 });
};
