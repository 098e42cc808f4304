import { type Frozen, freezeOptions } from "../crawl/options";
import { type CredentialNames, credentialNames } from "../model/credentials";
import type { OptionsInput } from "../model/options";
import { Problem } from "../model/problem";
import { NEUTRAL_OPTIONS, type OptionChanges, type ProjectChange } from "../model/projects";
import { type ProjectRow, savedUrls } from "../store/projects";
import { findUser } from "../store/users";
import { typedUrl } from "../web/url";
import { changeItems } from "./items";

/** Equal for runs whose scores can be set side by side. */
export const scopeOf = (options: object): string =>
  JSON.stringify(Object.entries(options).filter(([name]) => !NEUTRAL_OPTIONS.includes(name)));

/** Credentials stay with the host that they were saved for, and never go down to http. */
function keepsCredentials(saved: string, typed: string): boolean {
  const [from, to] = [new URL(saved), typedUrl(typed)];
  return from.host === to.host && (from.protocol === to.protocol || to.protocol === "https:");
}

export interface Merged {
  /** The options that were set, with no default filled in. */
  given: OptionsInput;
  seed: Frozen;
  /** The saved credentials that stay behind because the URL is on another site, and that the changes do not name. */
  dropped: CredentialNames;
}

type ItemChanges = Pick<ProjectChange, "add" | "remove">;

/**
 * A list project's URL is one of its list, and its mode is there for the list's sake. So a new list brings its own
 * first URL, and without a list the project follows links again.
 */
function impliedByList(project: ProjectRow | null, savedList: string[], { urls }: OptionChanges): OptionChanges {
  if (project?.options.mode !== "list" || !savedList.length || urls === undefined) return {};
  const list = Array.isArray(urls) ? urls.filter(Boolean) : [];
  if (!list.length) return { mode: null };
  return savedList.includes(project.url) && !list.includes(project.url) ? { url: list[0] } : {};
}

const without = <T extends object>(options: T, isLeftOut: (value: unknown) => boolean): T =>
  Object.fromEntries(Object.entries(options).filter(([, value]) => !isLeftOut(value))) as T;

/** Nobody can read saved headers and cookies back in order to send them all again, so new ones are added to them. */
function layOver(
  saved: OptionChanges,
  { headers, cookies, ...changes }: OptionChanges,
  items: ItemChanges,
): OptionsInput {
  const cleared = without({ headers, cookies }, (value) => value !== null);
  const added = without({ headers, cookies }, (value) => value == null) as ItemChanges["add"];
  const edited = changeItems(saved, { remove: items.remove });
  const replaced = changeItems({ ...edited, ...changes, ...cleared }, { add: added });
  return without(changeItems(replaced, { add: items.add }), (value) => value == null) as OptionsInput;
}

function droppedCredentials(
  saved: OptionsInput,
  changes: OptionChanges,
  { remove }: ItemChanges,
  given: OptionsInput,
): CredentialNames {
  const unnamed = credentialNames(
    layOver(
      saved,
      without(changes, (value) => value !== null),
      { remove },
    ),
  );
  const present = credentialNames(given);
  const presentHeaders = present.headers.map((name) => name.toLowerCase());
  return {
    auth: unnamed.auth && !present.auth,
    headers: unnamed.headers.filter((name) => !presentHeaders.includes(name.toLowerCase())),
    cookies: unnamed.cookies.filter((name) => !present.cookies.includes(name)),
  };
}

/** Lays changes over a project's saved options, and holds the result to its user's present page cap. */
export async function mergeOptions(
  db: D1Database,
  user: string,
  project: ProjectRow | null,
  typed: OptionChanges,
  items: ItemChanges = {},
): Promise<Merged> {
  const urls = project ? await savedUrls(db, project) : [];
  const changes = { ...impliedByList(project, urls, typed), ...without(typed, (value) => value === undefined) };
  const { auth, headers, cookies, ...saved } = project?.options ?? {};
  const isNewUrl = typeof changes.url === "string";
  const isElsewhere = project && isNewUrl && !keepsCredentials(project.url, changes.url!);
  const hasLogin = isNewUrl && typedUrl(changes.url!).username !== "";
  const credentials = { auth: hasLogin ? undefined : auth, headers, cookies };
  const given = layOver(
    { ...saved, ...(!isElsewhere && credentials), urls: urls.length ? urls : null },
    { ...changes, url: changes.url ?? project?.url },
    items,
  );
  const owner = await findUser(db, user);
  if (!owner) throw new Problem("not-found", "The project's user has been deleted.");
  const seed = await freezeOptions(given, owner.pageCap);
  if (project && !isNewUrl) seed.isSchemeGuessed = Boolean(project.scheme_guessed);
  if (isElsewhere && (auth ?? headers ?? cookies))
    seed.notices.push(`The credentials saved for ${new URL(project.url).origin} do not pass to another site.`);
  return { given, seed, dropped: droppedCredentials(credentials, changes, items, given) };
}
