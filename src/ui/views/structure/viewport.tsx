import type { ComponentChildren, JSX } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { remembered } from "../../core/memory";
import { Button } from "../../parts/button";

const ZOOM = { least: 0.03, most: 2.5, step: 1.3 };
/** Below this scale a card is a speck. */
const LEAST_FITTED = 0.2;
const DRAG_PX = 4;

interface Props {
  /** What the zoom and the position are remembered under. */
  name: string;
  width: number;
  height: number;
  tools: ComponentChildren;
  children: ComponentChildren;
}

/** Pans by the browser's own scrolling, so touch, wheel and arrow keys work as everywhere. Zooming redraws nothing. */
export function Viewport({ name, width, height, tools, children }: Props): JSX.Element {
  const frame = useRef<HTMLElement>(null);
  const [camera] = useState(() =>
    remembered(`${name} camera`, () => ({ scale: innerWidth < 720 ? 0.7 : 0.9, left: 0, top: 0 })),
  );
  const gesture = useRef({ isDragging: false, dragged: 0, span: 0 }).current;

  /** Keeps the point under `at`, or else the middle, where it is. */
  function zoom(factor: number, at?: { clientX: number; clientY: number }): void {
    const view = frame.current!;
    const box = view.getBoundingClientRect();
    const [x, y] = at ? [at.clientX - box.left, at.clientY - box.top] : [box.width / 2, box.height / 2];
    const scale = Math.min(Math.max(camera.scale * factor, ZOOM.least), ZOOM.most);
    const [ratio, { scrollLeft, scrollTop }] = [scale / camera.scale, view];
    camera.scale = scale;
    view.style.setProperty("--scale", String(scale));
    view.scrollTo((scrollLeft + x) * ratio - x, (scrollTop + y) * ratio - y);
  }
  useLayoutEffect(() => {
    zoom(1);
    frame.current!.scrollTo(camera.left, camera.top);
  }, []);

  /** Shows the whole tree, or its whole width if it is so tall that it would shrink to a sliver. */
  function fit(): void {
    const { clientWidth, clientHeight } = frame.current!;
    const [across, down] = [clientWidth / width, clientHeight / height];
    zoom(Math.min(across, down < LEAST_FITTED ? across : down, 1) / camera.scale);
  }

  function grab({ pointerType, target, offsetX, offsetY }: PointerEvent): void {
    const view = frame.current!;
    const isOnScrollbar = target === view && (offsetX >= view.clientWidth || offsetY >= view.clientHeight);
    Object.assign(gesture, { isDragging: pointerType === "mouse" && !isOnScrollbar, dragged: 0, span: 0 });
  }

  function drag(event: PointerEvent): void {
    gesture.isDragging &&= event.buttons === 1;
    if (!gesture.isDragging) return;
    gesture.dragged += Math.abs(event.movementX) + Math.abs(event.movementY);
    // Capturing the pointer keeps the end of a drag from counting as a click on a card.
    if (gesture.dragged > DRAG_PX) frame.current!.setPointerCapture(event.pointerId);
    frame.current!.scrollBy(-event.movementX, -event.movementY);
  }

  function pinch({ touches: [a, b] }: { touches: Iterable<Touch> }): void {
    if (!a || !b) return;
    const span = Math.hypot(a.clientX - b.clientX, a.clientY - b.clientY);
    if (gesture.span)
      zoom(span / gesture.span, { clientX: (a.clientX + b.clientX) / 2, clientY: (a.clientY + b.clientY) / 2 });
    gesture.span = span;
  }

  function wheel(event: WheelEvent): void {
    if (!event.ctrlKey && !event.metaKey) return;
    event.preventDefault();
    zoom(2 ** (-Math.max(-40, Math.min(event.deltaY, 40)) / 100), event);
  }

  function press({ key, ctrlKey, metaKey }: KeyboardEvent): void {
    if (ctrlKey || metaKey) return;
    if (key === "0") fit();
    else if ("+=-".includes(key)) zoom(key === "-" ? 1 / ZOOM.step : ZOOM.step);
  }

  return (
    <div class="card flush canvas">
      <section
        ref={frame}
        aria-label="Site tree"
        // biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard must be able to pan and zoom it
        tabIndex={0}
        onScroll={({ currentTarget }) =>
          Object.assign(camera, { left: currentTarget.scrollLeft, top: currentTarget.scrollTop })
        }
        onPointerDown={grab}
        onPointerMove={drag}
        onDragStart={(event) => event.preventDefault()}
        onTouchMove={pinch}
        onWheel={wheel}
        onKeyDown={press}
      >
        <div style={{ width: `calc(${width}px * var(--scale))` }}>{children}</div>
      </section>
      <div class="actions">
        <Button isSmall icon="minus" label="Zoom out" onClick={() => zoom(1 / ZOOM.step)} />
        <Button isSmall icon="plus" label="Zoom in" onClick={() => zoom(ZOOM.step)} />
        <Button isSmall icon="fit" label="Fit the tree" onClick={fit} />
        {tools}
      </div>
    </div>
  );
}
