// Firecrawl skips the check of certificates by default, and some SDKs ask for that in every call. A Worker cannot skip it,
// and refusing the option would break those calls. So the caller is told in the one case where it makes a difference.
import { describeCause } from "../../web/fetch-failure";

export const TLS_NOTE = "This server always checks certificates, even with skipTlsVerification.";

export const withTlsNote = (message: string): string =>
  message.includes(describeCause("tls")) ? `${message} ${TLS_NOTE}` : message;
