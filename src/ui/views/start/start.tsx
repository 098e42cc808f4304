import type { JSX } from "preact";
import type { Repeat } from "../../../model/repeat";
import { counted } from "../../../model/wording";
import { isProblem } from "../../core/api";
import { useApi } from "../../core/load";
import { useQuery, useTitle } from "../../core/router";
import { token } from "../../core/storage";
import { Card } from "../../parts/layout";
import { ErrorNote } from "../../parts/note";
import { SignIn } from "../../parts/sign-in";
import { Await } from "../../parts/states";
import { CrawlRows, useCrawls } from "./crawl-list";
import type { Options } from "./option-values";
import { useRepeat } from "./repeat";
import { StartForm } from "./start-form";

const RECENT = 5;

/** An earlier crawl's options, with some of its limits lifted or some of its checks switched on. */
function optionsAfter({ options }: Repeat, lifted: string[]): Options {
  const values: Options = { ...options };
  for (const lift of lifted) {
    if (lift === "maxPages") values.maxPages = 0;
    else if (lift === "maxDepth" || lift === "maxHostPages") delete values[lift];
    else if (lift === "words") values.words = "discovery";
    // Ignoring robots.txt and looking for private files are for the user to choose, never for a link.
    else if (values[lift] === false && lift !== "ignoreRobots" && lift !== "checkExposed") values[lift] = true;
  }
  return values;
}

function Again({ id, lifted }: { id: string; lifted: string[] }): JSX.Element {
  return (
    <Await of={useRepeat(id)}>
      {(repeat) => <StartForm repeat={{ ...repeat, options: optionsAfter(repeat, lifted) }} open={lifted} />}
    </Await>
  );
}

export function Start(): JSX.Element {
  useTitle();
  const [{ from, lift }] = useQuery();
  const health = useApi("GET /api/webcrawl/health", {});
  const recent = useCrawls(RECENT);
  const isAnonymous = token.value === null;
  const me = useApi("GET /api/me", isAnonymous && health.data?.anonymous ? {} : null);
  if ((isAnonymous && health.data?.anonymous === false) || isProblem(recent.error, "unauthorized")) return <SignIn />;
  const left = me.data?.crawlsRemaining;
  return (
    <div class="start stack">
      <header>
        <h1>What should you fix first?</h1>
        <p>Sitewalk visits each page of a site once, and comes back with an audit, a sitemap and clean markdown.</p>
      </header>
      {from ? <Again key={`${from} ${lift}`} id={from} lifted={lift?.split(",") ?? []} /> : <StartForm />}
      <ErrorNote error={health.error} />
      {!!recent.data?.crawls.length && (
        <Card isFlush title="Recent crawls" aside={<a href="/crawls">All crawls</a>}>
          <CrawlRows crawls={recent.data.crawls} />
        </Card>
      )}
      {isAnonymous && (
        <p class="fine">
          Without a token, crawls are limited and are kept for a day.
          {typeof left === "number" && ` You have ${counted(left, "crawl")} left this hour.`}{" "}
          <a href="/sign-in">Sign in</a>
        </p>
      )}
    </div>
  );
}
