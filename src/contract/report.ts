import * as z from "zod";
import { FORMATS } from "../model/formats";
import { LETTERHEAD_LIMITS } from "../model/letterhead";
import type { RouteSpecs } from "./spec";

const logo = z
  .string()
  .regex(/^data:image\/[\w+.-]+;base64,[A-Za-z\d+/]+={0,2}$/, "must be a data: URL of an image, in base64")
  .describe("A PNG, JPEG, GIF, WebP or SVG image of up to 1 MB, as a data: URL in base64");

export const REPORT_ROUTES = {
  "POST /api/crawls/:id/report": {
    summary: "The report, with your logo, your name and a note",
    access: "anyone",
    body: z.strictObject({
      format: z.enum(["html", "pdf"]).default("html"),
      logo: logo.optional(),
      name: z.string().trim().max(LETTERHEAD_LIMITS.name).optional().describe("Who prepared the report"),
      note: z.string().trim().max(LETTERHEAD_LIMITS.note).optional().describe("Plain text for the first page"),
    }),
    response: { mediaTypes: [FORMATS.html.contentType, FORMATS.pdf.contentType] },
  },
} satisfies RouteSpecs;
