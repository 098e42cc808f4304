import { render } from "preact";
import { App } from "./app";
import { watchServer } from "./core/reconnect";
import { startRouter } from "./core/router";
import { signInFromAddress } from "./core/session";

startRouter();
watchServer();
addEventListener("hashchange", signInFromAddress);
await signInFromAddress();
render(<App />, document.getElementById("app")!);
