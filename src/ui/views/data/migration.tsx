import type { JSX } from "preact";
import { capitalised } from "../../../export/report/names";
import type { Migration as Result } from "../../../model/schemas/attachments";
import { grouped } from "../../../model/wording";
import { isProblem } from "../../core/api";
import { having } from "../../core/lists";
import { useJob } from "../../core/load";
import { token } from "../../core/storage";
import { Bars, Stats } from "../../parts/charts";
import { Card } from "../../parts/layout";
import { listHref } from "../../parts/links";
import { When } from "../../parts/marks";
import { ErrorNote, Notices } from "../../parts/note";
import { SignInLink } from "../../parts/sentence";
import { Empty, Skeleton } from "../../parts/states";
import type { CrawlProps } from "../run/props";
import { MigrationForm } from "./migration-form";

function Verdicts({ crawl, result }: CrawlProps & { result: Result }): JSX.Element {
  const { name, checkedAt, rows, verdicts, notices } = result;
  const faults = verdicts.reduce((sum, { count, isFault }) => sum + (isFault ? count : 0), 0);
  const href = (where?: string): string => listHref(crawl.id, { table: "migration", where });
  const link = (count: number, where?: string): JSX.Element => <a href={href(where)}>{grouped(count)}</a>;
  return (
    <Card title={name} aside={<When time={checkedAt} />}>
      <Notices sentences={notices} />
      <Stats
        of={[
          ["Rows", link(rows)],
          ["Need a fix", link(faults, "needsFix")],
          ["Fine", link(rows - faults, "!needsFix")],
        ]}
      />
      <Bars
        bars={verdicts.map(({ verdict, count, isFault }) => ({
          label: capitalised(verdict),
          value: count,
          tone: isFault ? "high" : "good",
          href: href(having({ verdict })),
        }))}
      />
    </Card>
  );
}

const Introduction = (): JSX.Element => (
  <div class="card">
    <Empty icon="arrow" title="Has this site moved?">
      <p>
        Sitewalk fetches each old URL, and gives it a row: its hops, its final URL and status, and a verdict. For a dead
        URL it suggests the closest page of this crawl.
      </p>
      {!token.value && (
        <p>
          <SignInLink /> to check a migration.
        </p>
      )}
    </Empty>
  </div>
);

export function Migration({ crawl }: CrawlProps): JSX.Element {
  const { data, error } = useJob("GET /api/crawls/:id/migration", token.value ? { id: crawl.id } : null);
  if (!token.value) return <Introduction />;
  if (!data && !error) return <Skeleton />;
  if (data && "progress" in data) {
    return (
      <Empty icon="clock" title="Checking the old URLs">
        <p>You can leave this page. The check goes on.</p>
        <progress class="tone-accent" value={data.progress} aria-label="Progress" />
      </Empty>
    );
  }
  return (
    <div class="split">
      <div class="stack">
        {!isProblem(error, "not-found") && <ErrorNote error={error} />}
        {data ? <Verdicts crawl={crawl} result={data} /> : <Introduction />}
      </div>
      <MigrationForm crawl={crawl} isRepeated={data !== undefined} />
    </div>
  );
}
