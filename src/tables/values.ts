import * as z from "zod";
import { number, text } from "../model/schemas/basics";

// The schemas of values that several tables have.

export const httpUrl = text.regex(/^https?:\/\/[^\s\p{Cc}/]+\/[^\s\p{Cc}]*$/u, "is not an absolute http(s) URL");
export const hops = z.array(z.object({ url: text, status: number }));
export const link = z.object({ url: text, anchor: text, rel: text });
