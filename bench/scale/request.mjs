// Timed requests, for the interfaces that are plain HTTP.
import { CANCELLED } from "./table.mjs";

export async function send({ url, token }, path, { method, body } = {}) {
  const isFile = typeof body === "string";
  const headers = {
    Authorization: `Bearer ${token}`,
    "Content-Type": isFile ? "application/octet-stream" : "application/json",
    Accept: "application/json, text/event-stream",
  };
  const response = await fetch(url + path, {
    method: method ?? (body && "POST"),
    headers,
    body: isFile ? body : JSON.stringify(body),
  });
  if (!response.ok) throw new Error(`${response.status} ${await response.text()}`);
  return response;
}

/** Reads an answer to its end. A long job is polled until it has one. */
export const whole = (server, path, init) => async (answered) => {
  for (;;) {
    const response = await send(server, path, init);
    for await (const _ of response.body) answered();
    if (response.status !== 202 || init) return response;
  }
};

/** Reads an answer's first bytes, and hangs up. */
export const start = (server, path) => async (answered) => {
  for await (const _ of (await send(server, path)).body) {
    answered();
    return CANCELLED;
  }
  throw new Error("The answer is empty.");
};
