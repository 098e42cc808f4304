import { decodeBase64 } from "hono/utils/encode";
import { REPORT_ROUTES } from "../../contract/report";
import { logoUrl } from "../../model/letterhead";
import { Problem } from "../../model/problem";
import { exportCrawl } from "../downloads";
import { implement } from "../route";

/** Checks that a logo is the image that it claims to be, since a wrong one would show as a broken picture. */
function checkedLogo(url: string): string {
  const base64 = url.slice(url.indexOf(",") + 1);
  if (base64.length % 4 !== 0) throw new Problem("invalid", "The logo's base64 is cut short.");
  return logoUrl(decodeBase64(base64), "The logo");
}

export const reportRoutes = implement(REPORT_ROUTES, {
  "POST /api/crawls/:id/report": (call) => {
    const { format, logo, ...texts } = call.body;
    return exportCrawl(call, call.params.id, { format, letterhead: { ...texts, logo: logo && checkedLogo(logo) } });
  },
});
