import type { EngineEnv } from "../crawl/env";
import { postJson, webhookUrl } from "../crawl/webhooks";
import type { Alert } from "../model/projects";
import { ALERTS, nextDelivery } from "../store/alerts";
import type { ProjectRow } from "../store/projects";
import { slackMessage } from "./slack";
import { alertView } from "./views";

type Webhook = NonNullable<ProjectRow["webhook"]>;

/** The waits between attempts: about a day in all. */
const RETRY_SECONDS = [5, 60, 300, 1800, 7200, 18_000, 28_800, 28_800];
const SECRET_PREFIX = "whsec_";

const base64 = (bytes: Uint8Array): string => btoa(String.fromCharCode(...bytes));

export function newWebhook(env: EngineEnv, typed: string): Webhook {
  const url = webhookUrl(env, typed, "check its signature");
  return { url, secret: SECRET_PREFIX + base64(crypto.getRandomValues(new Uint8Array(24))) };
}

/** Signs a delivery by the Standard Webhooks specification, so that its libraries can verify it. */
async function signedHeaders(secret: string, id: string, body: string): Promise<Record<string, string>> {
  const timestamp = String(Math.floor(Date.now() / 1000));
  const bytes = Uint8Array.from(atob(secret.slice(SECRET_PREFIX.length)), (character) => character.charCodeAt(0));
  const key = await crypto.subtle.importKey("raw", bytes, { name: "HMAC", hash: "SHA-256" }, false, ["sign"]);
  const signature = await crypto.subtle.sign("HMAC", key, new TextEncoder().encode(`${id}.${timestamp}.${body}`));
  return {
    "webhook-id": id,
    "webhook-timestamp": timestamp,
    "webhook-signature": `v1,${base64(new Uint8Array(signature))}`,
  };
}

/** Posts an alert once. Returns why that failed, or null. */
export async function post(
  env: EngineEnv,
  { url, secret }: Webhook,
  type: "alert" | "test",
  alert: Omit<Alert, "delivery">,
): Promise<string | null> {
  const body = JSON.stringify({ type, ...slackMessage(alert), alert });
  return postJson(env, url, await signedHeaders(secret, alert.id, body), body);
}

/** Delivers one project's alerts. */
export class Courier {
  /** Alerts that the webhook has accepted but that are not yet marked as delivered, for example because D1 is full. */
  private readonly acceptedIds = new Set<string>();

  constructor(private readonly env: EngineEnv) {}

  /** Returns why the post failed, or null. */
  async postOnce(webhook: Webhook, alert: Omit<Alert, "delivery">): Promise<string | null> {
    const error = this.acceptedIds.has(alert.id) ? null : await post(this.env, webhook, "alert", alert);
    if (!error) this.acceptedIds.add(alert.id);
    return error;
  }

  /**
   * Makes the delivery that is due first, and returns when to check again. After a crash it is repeated with the same
   * id.
   */
  async deliverNext({ id, webhook }: ProjectRow): Promise<number | null> {
    const row = await nextDelivery(this.env.DB, id);
    if (!row || row.next_attempt_at! > Date.now()) return row?.next_attempt_at ?? null;
    const { delivery: _, ...alert } = alertView(row);
    const error = webhook ? await this.postOnce(webhook, alert) : "The webhook was removed.";
    const wait = error && webhook ? RETRY_SECONDS[row.attempts] : undefined;
    const outcome = {
      delivery: wait ? ("pending" as const) : error ? ("failed" as const) : ("delivered" as const),
      attempts: row.attempts + Number(webhook !== null),
      next_attempt_at: wait ? Date.now() + wait * 1000 : null,
      error,
    };
    await ALERTS.update(this.env.DB, { no: row.no }, outcome).run();
    this.acceptedIds.delete(alert.id);
    return Date.now();
  }
}
