import { beforeEach, expect, onTestFinished, test, vi } from "vitest";
import { RULES } from "../../../src/audit/catalogue";
import { Site } from "../../../src/audit/site";
import { Templates } from "../../../src/audit/templates";
import { PageReads } from "../../../src/store/page-reads";
import { api, crawl } from "../../support/api";
import { article, links, serve } from "../../support/sites";

const RULE = "description-missing";

const smallSite = () =>
  serve({
    "/": article("home", links("/a", "/b", "/b#gone")),
    "/a": article("a", links("/")),
    "/b": article("b", links("/")),
  });

async function audited(site, options = {}) {
  const { id } = await crawl(site, options);
  return { id, ...(await api(`/api/crawls/${id}/findings`)) };
}

function fault() {
  throw new TypeError("injected");
}

/** Replaces parts of a rule until the test ends. */
function alter(changes) {
  const at = RULES.findIndex(({ id }) => id === RULE);
  const original = RULES[at];
  RULES[at] = { ...original, ...changes };
  onTestFinished(() => {
    RULES[at] = original;
  });
}

/** A check that reports every page, with a fault added to its visitor or to its cases. */
const reporting = (visitor, found = {}) => ({
  check: ({ report }) => ({
    ...visitor,
    page(page) {
      report(page.id, { value: "reported", ...found });
      visitor.page?.(page);
    },
  }),
});

beforeEach(() => {
  vi.spyOn(console, "error").mockImplementation(() => {});
  return () => vi.restoreAllMocks();
});

test.each([
  ["needs", { needs: [fault] }],
  ["set-up", { check: fault }],
  ["visit to a page", reporting({ page: ({ url }) => url.endsWith("/a") && fault() })],
  [
    "long work",
    reporting({
      *work() {
        yield;
        fault();
      },
    }),
  ],
  ["end", reporting({ end: fault })],
  ["evidence", reporting({}, { value: { length: 501, slice: fault } })],

  ["question after the pages", { check: () => ({}), needsToPass: fault }],
  ["fix", reporting({}, { cause: Object.defineProperty({ key: "cause" }, "title", { get: fault }) })],
])("a rule that throws in its %s is not measured, and the others are unchanged", async (_, changes) => {
  const site = smallSite();
  const healthy = await audited(site);
  const muted = await audited(site, { mute: [RULE] });
  expect(healthy.findings.map(({ rule }) => rule)).toContain(RULE);
  alter(changes);
  const faulty = await audited(site, { mute: [`${RULE}:/b$`] });

  const reason = "Sitewalk failed while checking this rule (TypeError: injected).";
  expect(faulty.notMeasured.filter(({ rule }) => rule === RULE)).toEqual([{ rule: RULE, reason }]);
  for (const part of ["scores", "findings", "fixes", "passed"]) expect(faulty[part], part).toEqual(muted[part]);
  expect(faulty.muted).toEqual([]);
  expect((await api(`/api/crawls/${faulty.id}/pages?rule=${RULE}`)).pages).toEqual([]);

  const { findings, notices } = await api(`/api/compare?before=${healthy.id}&after=${faulty.id}&wait=20000`);
  expect([findings.fixed.count, findings.new.count]).toEqual([0, 0]);
  expect(notices.join()).toContain(RULE);
});

test.each([
  ["first", Site.prototype, "addPage", (page) => page.url],
  ["last", Templates.prototype, "add", (url) => url],
])("a page on which the preparation throws at its %s step is left out alone", async (_, prototype, method, urlOf) => {
  const site = smallSite();
  const healthy = await audited(site);
  const original = prototype[method];
  vi.spyOn(prototype, method).mockImplementation(function (...args) {
    return urlOf(args[0]).endsWith("/a") ? fault() : original.apply(this, args);
  });
  const faulty = await audited(site);
  const evidence = (id) => faulty.findings.find(({ rule }) => rule === id).evidence;
  expect(evidence(RULE).map(({ url }) => url)).toEqual([site.url, `${site.url}b`]);
  expect(evidence("crawl-unreadable")).toEqual([
    { url: `${site.url}a`, value: "Sitewalk failed while auditing it (TypeError: injected)." },
  ]);
  expect(faulty.notMeasured).toEqual(healthy.notMeasured);
  const { findings } = await api(`/api/compare?before=${healthy.id}&after=${faulty.id}&wait=20000`);
  expect(findings.remaining.count).toBeGreaterThan(0);
  expect(findings.fixed.items).toEqual([]);
});

test("where every page is left out, no rule about pages passes and there is no score", async () => {
  vi.spyOn(Templates.prototype, "add").mockImplementation(fault);
  const { scores, passed } = await audited(smallSite());
  expect(scores.overall).toBeNull();
  expect(passed.filter((id) => /^(title|canonical|link)-/.test(id))).toEqual([]);
});

test("where the site as a whole cannot be prepared, the crawl finishes with every rule not measured", async () => {
  vi.spyOn(Site.prototype, "noindex").mockImplementation(fault);
  const { scores, passed, findings, notMeasured } = await audited(smallSite());
  expect([scores.overall, passed, findings, notMeasured.length]).toEqual([null, [], [], RULES.length]);
  expect(notMeasured[0].reason).toBe("Sitewalk failed while preparing the audit (TypeError: injected).");
});

// The rule about dead fragments reads the links again in its own work.
test("a failed read from D1 is tried again, and blamed on no rule", async () => {
  const site = smallSite();
  const healthy = await audited(site);
  const { batches } = PageReads.prototype;
  let reads = 0;
  vi.spyOn(PageReads.prototype, "batches").mockImplementation(async function* (asked, ids) {
    if (ids && asked.join() === "links" && reads++ === 0) throw new Error("D1_ERROR: Network connection lost.");
    yield* batches.call(this, asked, ids);
  });
  const retried = await audited(site);
  expect(reads).toBe(2);
  expect({ ...retried, id: healthy.id }).toEqual(healthy);
});
