import type { JSX } from "preact";
import { readable } from "../../../export/escape";
import type { ExportPage } from "../../../tables/pages";
import { Facts } from "../../parts/charts";
import { Card } from "../../parts/layout";

const whole = (text: string | null): JSX.Element | null =>
  text ? (
    <>
      {text} <small>{[...text].length} characters</small>
    </>
  ) : null;

/** Uses the width and font sizes of a search result, so that the text is cut about where a search engine cuts it. */
export function Preview({ page }: { page: ExportPage }): JSX.Element {
  const { origin, pathname } = new URL(page.url);
  return (
    <Card title="In search results" aside={page.indexable ? undefined : "If it were indexable"}>
      <div class="result">
        <cite class="clip">{[origin, ...pathname.split("/").filter(Boolean).map(readable)].join(" › ")}</cite>
        <b class="clip">{page.title || page.h1 || "Untitled"}</b>
        <p>{page.description || <i>There is no description, so the search engine picks text from the page.</i>}</p>
      </div>
      <Facts
        of={[
          ["Title", whole(page.title)],
          ["Description", whole(page.description)],
        ]}
      />
    </Card>
  );
}
