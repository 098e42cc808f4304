import type { JSX } from "preact";
import { useMemo } from "preact/hooks";
import { buildTree, type TreeNode } from "../../../export/tree/build";
import { drawTree, toXml } from "../../../export/tree/draw";
import { layoutTree } from "../../../export/tree/layout";
import { grouped } from "../../../model/wording";
import type { PageList } from "../../../tables/schemas";
import { api } from "../../core/api";
import { saveFile } from "../../core/download";
import { useLoad } from "../../core/load";
import { useRemembered } from "../../core/memory";
import { useQuery } from "../../core/router";
import { isPageRow } from "../../core/url-states";
import { Button } from "../../parts/button";
import { Chips, SearchBox } from "../../parts/filters";
import { siteOf } from "../../parts/links";
import { Note } from "../../parts/note";
import { Await, Empty } from "../../parts/states";
import type { CrawlProps } from "../run/props";
import { Picture } from "./picture";
import { Viewport } from "./viewport";

const BATCH = 1000;
const MOST_PAGES = 5000;
const LEVELS = [
  { value: "", label: "All levels" },
  { value: "1", label: "1 level" },
  { value: "2", label: "2 levels" },
  { value: "3", label: "3 levels" },
];

interface Tree {
  root: TreeNode;
  /** The pages that match, which may be more than were read. */
  total: number;
}

async function loadTree({ crawl }: CrawlProps, q: string, signal: AbortSignal): Promise<Tree> {
  const read = (offset: number): Promise<PageList> =>
    api.call("GET /api/crawls/:id/pages", { id: crawl.id, query: { q, sort: "depth", offset, limit: BATCH }, signal });
  const first = await read(0);
  const { total } = first;
  const rest: Promise<PageList>[] = [];
  for (let offset = BATCH; offset < Math.min(total, MOST_PAGES); offset += BATCH) rest.push(read(offset));
  const batches = [first, ...(await Promise.all(rest))].map((list) => list.pages.filter(isPageRow));
  return { root: await buildTree(batches, { startUrl: siteOf(crawl), totalPages: total }), total };
}

const idsFrom = (node: TreeNode, level: number): string[] => [
  ...(node.level >= level ? [node.id] : []),
  ...[...node.children.values()].flatMap((child) => idsFrom(child, level)),
];

interface DrawingProps extends CrawlProps {
  root: TreeNode;
  levels: number;
  /** What its folds and zoom are remembered under. */
  name: string;
}

function Drawing({ crawl, root, levels, name }: DrawingProps): JSX.Element {
  const [folded, setFolded] = useRemembered(`${name} folds`, () => new Set(levels ? idsFrom(root, levels) : []));
  const layout = useMemo(() => layoutTree(root, folded), [root, folded]);
  const shape = useMemo(() => drawTree(layout), [layout]);
  const toggle = (id: string): void =>
    setFolded(new Set(folded.has(id) ? [...folded].filter((it) => it !== id) : [...folded, id]));
  const fileName = crawl.summary?.completeness.state === "broken" ? "partial-tree.svg" : "tree.svg";
  const save = (
    <Button isSmall icon="download" onClick={() => saveFile(toXml(shape), fileName)}>
      Download SVG
    </Button>
  );
  return (
    <Viewport name={name} width={Number(shape.attributes.width)} height={Number(shape.attributes.height)} tools={save}>
      <Picture crawlId={crawl.id} shape={shape} layout={layout} onToggle={toggle} />
    </Viewport>
  );
}

export function Structure({ crawl }: CrawlProps): JSX.Element {
  const [{ q = "", levels = "" }, setQuery] = useQuery();
  const tree = useLoad(`tree ${crawl.id} ${q}`, (signal) => loadTree({ crawl }, q.trim(), signal), {
    keepsLast: true,
  });
  // Each click on a level starts a new drawing, which undoes the folds that were made by hand.
  const [clicks, setClicks] = useRemembered("tree clicks", () => 0);
  const unfold = (value: string): void => {
    setQuery({ levels: value });
    setClicks(clicks + 1);
  };
  const nameOf = (total: number): string => `tree ${clicks} ${levels} ${total}`;
  return (
    <div class="stack tight">
      <div class="toolbar">
        <SearchBox label="Filter by URL" value={q} onChange={(value) => setQuery({ q: value })} />
        <Chips label="Unfold" choices={LEVELS} value={levels} onChange={unfold} />
        <small class="push wide-only">Drag to pan, Ctrl and scroll to zoom</small>
      </div>
      <Await of={tree}>
        {({ root, total }) =>
          total ? (
            <>
              {total > root.pages && (
                <Note>
                  This is drawn from the {grouped(root.pages)} of {grouped(total)} pages that are nearest the start.
                  Filter by a path to look into a section; the <code>tree.svg</code> export counts them all.
                </Note>
              )}
              <Drawing key={nameOf(total)} name={nameOf(total)} crawl={crawl} root={root} levels={Number(levels)} />
            </>
          ) : (
            <Empty icon="search" title="No URL matches" />
          )
        }
      </Await>
    </div>
  );
}
