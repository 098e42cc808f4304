import * as z from "zod";
import { count, flag, text, texts, time } from "./basics";
import { crawlsRemaining } from "./crawls";

export const User = z.object({
  id: text,
  name: text,
  pageCap: count.describe("The most pages that one of this user's crawls may fetch"),
  createdAt: time,
});
export type User = z.output<typeof User>;

export const UserList = z.object({ users: z.array(User) });
export type UserList = z.output<typeof UserList>;

export const ChangedUser = z.object({ user: User });
export type ChangedUser = z.output<typeof ChangedUser>;

export const Me = z.object({ user: User.nullable().describe("Null without a token"), isOwner: flag, crawlsRemaining });
export type Me = z.output<typeof Me>;

export const Token = z.object({ id: text, name: text, user: text.describe("The user's name"), createdAt: time });
export type Token = z.output<typeof Token>;

export const TokenList = z.object({ tokens: z.array(Token) });
export type TokenList = z.output<typeof TokenList>;

export const NewToken = z.object({ token: Token, secret: text.describe("The bearer token, shown only this once") });
export type NewToken = z.output<typeof NewToken>;

export const NewUser = NewToken.extend({ user: User });
export type NewUser = z.output<typeof NewUser>;

export const RevokedToken = z.object({ token: Token, notices: texts });
export type RevokedToken = z.output<typeof RevokedToken>;
