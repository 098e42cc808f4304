import type { ComponentType, FunctionComponent } from "preact";
import { useLayoutEffect, useState } from "preact/hooks";
import { Button } from "./button";
import { Empty, Skeleton } from "./states";

/** A component whose code is fetched when it is first shown. */
export function lazy<P extends object>(load: () => Promise<ComponentType<P>>): FunctionComponent<P> {
  let View: ComponentType<P> | undefined;
  return (props) => {
    const [state, setState] = useState<"loading" | "loaded" | "failed">("loading");
    useLayoutEffect(() => {
      if (View) return setState("loaded");
      load().then(
        (loaded) => {
          View = loaded;
          setState("loaded");
        },
        () => setState("failed"),
      );
    }, []);
    if (View) return <View {...props} />;
    if (state === "loading") return <Skeleton />;
    return (
      <Empty icon="alert" title="This view could not be loaded">
        <p>The server is out of reach, or Sitewalk has been updated since this page was opened.</p>
        <Button icon="again" onClick={() => location.reload()}>
          Reload
        </Button>
      </Empty>
    );
  };
}
