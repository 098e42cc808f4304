import * as z from "zod";

export const text = z.string();
export const texts = z.array(text);
export const count = z.int();
export const number = z.number();
export const flag = z.boolean();
export const time = z.string().meta({ format: "date-time" });
