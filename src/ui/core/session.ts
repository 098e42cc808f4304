import { Problem } from "../../model/problem";
import { clientWith, isProblem } from "./api";
import { navigate } from "./router";
import { token } from "./storage";
import { toast } from "./toasts";

const tokenIn = (text: string): string | null => new URLSearchParams(text.split("#")[1]).get("token");

/** Takes a token, or the whole link that holds one. A wrong one never replaces the stored one. */
export async function signIn(typed: string): Promise<void> {
  const bearer = (tokenIn(typed) ?? typed.trim().replace(/^(SITEWALK_TOKEN=|Bearer\s+)/i, "")).trim();
  if (!/^[ -~]+$/.test(bearer)) throw new Problem("unauthorized", "The token is not valid.");
  await clientWith(() => bearer).call("GET /api/me");
  token.set(bearer);
}

/** Signs in with the token in the URL's fragment. The token is first removed from the address bar and the history. */
export async function signInFromAddress(): Promise<void> {
  const given = tokenIn(location.hash);
  if (given === null) return;
  navigate(location.pathname + location.search, { replace: true });
  await signIn(given).catch((error: Error) =>
    toast(isProblem(error, "unauthorized") ? "The link's token is not valid, so it did not sign you in." : error),
  );
}
