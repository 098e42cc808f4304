import { expect, test } from "vitest";
import { kinds, newProject, smallSite } from "../../support/projects";
import { redirect } from "../../support/sites";

test("each cause of failure at the start URL is told once, and an outage is one cause however it shows", async () => {
  const site = smallSite();
  const project = await newProject(site);
  await project.run();
  const challenge = { status: 403, headers: { "cf-mitigated": "challenge" } };
  const steps = [
    [{ status: 500 }, "HTTP 500"],
    [{ status: 501 }, null],
    [{ status: 401 }, "HTTP 401"],
    [{ status: 401 }, null],
    [{ status: 404 }, "HTTP 404"],
    [challenge, "bot challenge"],
    [{ status: 403 }, null],
    [redirect("/"), "in a loop"],
    [{ status: 500 }, null],
  ];
  for (const [answer, news] of steps) {
    site.routes = { "/": answer };
    const { alert } = await project.run();
    expect(kinds(alert), JSON.stringify(answer)).toEqual(news ? ["run-failed"] : []);
    if (news) expect(alert.reasons[0].message).toContain(news);
  }
});
