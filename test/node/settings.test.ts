import { expect, test } from "vitest";
import { scratch, startServer } from "../support/local";

const serveWith = (env) => startServer([], { cwd: scratch(), env });

test("SITEWALK_ANONYMOUS=OFF closes the server", async () => {
  const { url, stop } = await serveWith({ SITEWALK_ANONYMOUS: "OFF" });
  expect((await fetch(`${url}/api/crawls/abc`)).status).toBe(401);
  await stop();
});

test.each([
  [{ SITEWALK_ANONYMOUS: "closed" }, "The value of SITEWALK_ANONYMOUS is not understood. It takes on or off."],
  [{ SITEWALK_ANONYMUS: "off" }, "Did you mean SITEWALK_ANONYMOUS?"],
])("%j stops the start", async (env, sentence) => {
  await expect(serveWith(env).then(() => "started")).rejects.toThrow(sentence);
});
