import { type ComponentChild, h, type JSX } from "preact";
import { useEffect, useMemo, useState } from "preact/hooks";
import type { Shape } from "../../../export/tree/draw";
import { CARD, type Card, type TreeLayout } from "../../../export/tree/layout";
import { crawlHref } from "../../parts/links";

/** Setting the text of a thousand cards takes a browser 300 ms, so they come a part at a time, from the top. */
const CARDS_A_FRAME = 100;

interface Props {
  crawlId: string;
  shape: Shape;
  layout: TreeLayout;
  onToggle(id: string): void;
}

function Handle({ card: { node, kind }, onToggle }: { card: Card } & Pick<Props, "onToggle">): JSX.Element {
  function press(event: KeyboardEvent): void {
    if (event.key !== "Enter" && event.key !== " ") return;
    event.preventDefault();
    onToggle(node.id);
  }
  return (
    // biome-ignore lint/a11y/useSemanticElements: SVG has no button
    <g
      class="handle"
      role="button"
      tabindex={0}
      aria-label={`Pages under ${node.path}`}
      aria-expanded={kind === "open"}
      transform={`translate(${CARD.width + 13} ${CARD.height / 2})`}
      onClick={() => onToggle(node.id)}
      onKeyDown={press}
    >
      <circle r="22" class="reach" />
      <circle r="11" />
      <path d={kind === "open" ? "M-5 0h10" : "M-5 0h10M0-5v10"} />
    </g>
  );
}

/** The export's own drawing, with each page a link and a handle on each card that can fold. */
export function Picture({ crawlId, shape, layout, onToggle }: Props): JSX.Element {
  const cards = useMemo(
    () => new Map(layout.cards.filter(({ kind }) => kind !== "omitted").map((card) => [card.node.id, card])),
    [layout],
  );
  const [shown, setShown] = useState(CARDS_A_FRAME);
  useEffect(() => {
    if (shown < cards.size) setShown(shown + CARDS_A_FRAME);
  }, [shown, cards]);
  // Preact skips rendering an element that is the same object as last time.
  const built = useMemo(() => new Map<Card, JSX.Element>(), [shape]);
  let count = 0;

  function build(node: Shape | string): ComponentChild {
    if (typeof node === "string") return node;
    const under = node.attributes["data-under"] as string | undefined;
    // The tree has no room for these pages, so their card leads to the table, which has.
    if (under)
      return (
        <a href={crawlHref(crawlId, "tables", { q: under })}>
          {h(node.tag, node.attributes, node.children.map(build))}
        </a>
      );
    const card = cards.get(node.attributes["data-id"] as string);
    if (!card) return h(node.tag, node.attributes, node.children.map(build));
    if (count++ >= shown) return null;
    if (!built.has(card)) built.set(card, buildCard(node, card));
    return built.get(card);
  }

  function buildCard(node: Shape, card: Card): JSX.Element {
    const children = node.children.map(build);
    const { id, page, level } = card.node;
    return (
      <g key={id} {...node.attributes}>
        {page ? <a href={crawlHref(crawlId, "page", { url: page.url })}>{children}</a> : children}
        {level > 0 && card.node.children.size > 0 && <Handle card={card} onToggle={onToggle} />}
      </g>
    );
  }
  return build(shape) as JSX.Element;
}
