import type { Fetcher } from "./fetcher";

const ACCEPT = "text/html,application/xhtml+xml,*/*;q=0.8";

/** One plain HTTP request, which gives the page as the server sent it. */
export const httpFetcher: Fetcher = {
  accepts: () => true,
  fetch: (request, send) => send({ ...request, headers: { accept: ACCEPT, ...request.headers } }),
};
