import type { ComponentChildren, JSX } from "preact";
import { isProblem } from "../core/api";
import { withLabels } from "../core/labels";
import { type Loaded, refresh } from "../core/load";
import { token } from "../core/storage";
import { Button } from "./button";
import { Icon, type IconName } from "./icon";
import { SignInLink } from "./sentence";
import { SignIn } from "./sign-in";

interface EmptyProps {
  icon: IconName;
  title: string;
  /** It stands for the whole page, so its title is the page's. */
  isWhole?: boolean;
  children?: ComponentChildren;
}

export function Empty(props: EmptyProps): JSX.Element {
  return (
    <div class="empty">
      <Icon name={props.icon} />
      {props.isWhole ? <h1>{props.title}</h1> : <h2>{props.title}</h2>}
      {props.children}
    </div>
  );
}

export const Skeleton = (): JSX.Element => (
  <div class="skeleton" role="status" aria-busy="true" aria-label="Loading">
    <i />
    <i />
    <i />
    <i />
  </div>
);

export function Failure({ error, isWhole }: { error: Error; isWhole?: boolean }): JSX.Element {
  if (isProblem(error, "unauthorized")) return <SignIn />;
  const isMissing = isProblem(error, "not-found");
  return (
    <div role="alert">
      <Empty
        isWhole={isWhole}
        icon={isMissing ? "search" : "alert"}
        title={isMissing ? "Not found" : "This could not be loaded"}
      >
        <p>{withLabels(error.message)}</p>
        {isMissing && !token.value && (
          <p>
            It may have expired, or belong to a user. <SignInLink />
          </p>
        )}
        {isMissing && isWhole && (
          <a class="button" href={`/${location.pathname.split("/")[1]}`}>
            See what there is
          </a>
        )}
        {!isMissing && (
          <Button icon="again" onClick={refresh}>
            Try again
          </Button>
        )}
      </Empty>
    </div>
  );
}

interface AwaitProps<T> {
  of: Loaded<T>;
  isWhole?: boolean;
  children: (data: T) => ComponentChildren;
}

/** Renders `children` once the data is there, and until then a skeleton or the error. */
export function Await<T>({ of, isWhole, children }: AwaitProps<T>): JSX.Element {
  if (of.data !== undefined) return <>{children(of.data)}</>;
  return of.error ? <Failure error={of.error} isWhole={isWhole} /> : <Skeleton />;
}
