import type { JSX } from "preact";
import { useEffect, useErrorBoundary, useLayoutEffect, useRef } from "preact/hooks";
import { withQuery } from "./core/api";
import { useCell } from "./core/cell";
import { withLabels } from "./core/labels";
import { address, navigate, useTitle } from "./core/router";
import { token } from "./core/storage";
import { dismiss, toasts } from "./core/toasts";
import { Button } from "./parts/button";
import { Icon } from "./parts/icon";
import { lazy } from "./parts/lazy";
import { SignIn } from "./parts/sign-in";
import { Empty, Skeleton } from "./parts/states";
import { Start } from "./views/start/start";

const later = (): Promise<typeof import("./views/later")> => import("./views/later");
const Crawl = lazy(async () => (await later()).CrawlFrame);
const Crawls = lazy(async () => (await later()).Crawls);
const Projects = lazy(async () => (await later()).Projects);
const NewProject = lazy(async () => (await later()).NewProject);
const Project = lazy(async () => (await later()).ProjectFrame);
const Account = lazy(async () => (await later()).Account);

function Missing(): JSX.Element {
  useTitle("Not found");
  return (
    <Empty isWhole icon="search" title="There is nothing at this address">
      <a class="button" href="/">
        Start a crawl
      </a>
    </Empty>
  );
}

function SignInView(): JSX.Element {
  useTitle("Sign in");
  const from = address.value.searchParams.get("from") ?? "";
  const leave = (): void => navigate(/^\/\w/.test(from) ? from : "/", { replace: true });
  const isSignedIn = token.value !== null;
  useEffect(() => (isSignedIn ? leave() : undefined), [isSignedIn]);
  if (isSignedIn) return <Skeleton />;
  return <SignIn reason="A token lifts the limits on anonymous crawls, keeps them, and opens projects." />;
}

function View({ path }: { path: string }): JSX.Element {
  const [error] = useErrorBoundary((thrown) => console.error(thrown));
  if (error) {
    return (
      <Empty isWhole icon="alert" title="This view has failed">
        <p>{String(error)}</p>
        <Button onClick={() => location.reload()}>Reload</Button>
      </Empty>
    );
  }
  const [, section, id, view = ""] = /^\/([\w-]*)(?:\/([\w-]+))?(?:\/([\w-]+))?\/?$/.exec(path) ?? [];
  if (section === "") return <Start />;
  if (section === "crawls") return id ? <Crawl id={id} view={view} /> : <Crawls />;
  if (section === "sign-in") return <SignInView />;
  if (section !== "projects" && section !== "account") return <Missing />;
  if (!token.value)
    return <SignIn reason="Projects watch a site on a schedule and alert you when it breaks. They need a token." />;
  if (section === "account") return <Account />;
  if (!id) return <Projects />;
  return id === "new" ? <NewProject /> : <Project id={id} view={view} />;
}

function TopBar({ at, isSignedIn }: { at: URL; isSignedIn: boolean }): JSX.Element {
  const link = (href: string, label: string, query = {}): JSX.Element => (
    <a href={withQuery(href, query)} aria-current={at.pathname.startsWith(href) ? "true" : undefined}>
      {label}
    </a>
  );
  return (
    <header class="top">
      <a class="brand" href="/" aria-label="Sitewalk: new crawl">
        <img src="/favicon.svg" alt="" width="26" height="26" />
        <span>Sitewalk</span>
      </a>
      <nav aria-label="Main">
        {link("/crawls", "Crawls")}
        {link("/projects", "Projects")}
        {isSignedIn
          ? link("/account", "Account")
          : link("/sign-in", "Sign in", { from: at.pathname === "/sign-in" ? null : at.pathname + at.search })}
      </nav>
      <a class="button small new" href="/" aria-label="New crawl">
        <Icon name="plus" />
        <span>New crawl</span>
      </a>
    </header>
  );
}

function Toasts(): JSX.Element {
  return (
    <div class="toasts" role="status">
      {useCell(toasts).map((toast) => (
        <div key={toast.text} class="toast">
          <Icon name={toast.error ? "alert" : "info"} />
          <p>{withLabels(toast.text)}</p>
          {toast.action && (
            <Button
              isSmall
              onClick={() => {
                dismiss(toast);
                return toast.action!.run();
              }}
            >
              {toast.action.label}
            </Button>
          )}
          <Button isSmall kind="quiet" icon="close" label="Dismiss" onClick={() => dismiss(toast)} />
        </div>
      ))}
    </div>
  );
}

export function App(): JSX.Element {
  const at = useCell(address);
  const bearer = useCell(token);
  const main = useRef<HTMLElement>(null);
  const firstPath = useRef(at.pathname);
  useLayoutEffect(() => {
    // The link that was followed may no longer exist, so the keyboard's focus has to be put somewhere.
    if (at.pathname !== firstPath.current && document.activeElement === document.body)
      main.current!.focus({ preventScroll: true });
    firstPath.current = "";
  }, [at.pathname]);
  return (
    <>
      <button type="button" class="button skip" onClick={() => main.current!.focus()}>
        Skip to the content
      </button>
      <TopBar at={at} isSignedIn={bearer !== null} />
      <main ref={main} tabIndex={-1}>
        <View key={`${bearer} ${at.pathname.split("/", 3)}`} path={at.pathname} />
      </main>
      <Toasts />
    </>
  );
}
