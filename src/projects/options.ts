import { type Frozen, freezeOptions } from "../crawl/options";
import { type CredentialNames, credentialNames } from "../model/credentials";
import { LIMITS } from "../model/limits";
import type { OptionsInput } from "../model/options";
import { Problem } from "../model/problem";
import { NEUTRAL_OPTIONS, type OptionChanges, type ProjectChange } from "../model/projects";
import { type ProjectRow, savedUrls } from "../store/projects";
import { findUser } from "../store/users";
import { typedUrl } from "../web/url";
import { changeItems } from "./items";

/** A key of the options that affect what a run sees. Two runs' scores are compared only if their keys are equal. */
export const scopeOf = (options: object): string =>
  JSON.stringify(Object.entries(options).filter(([name]) => !NEUTRAL_OPTIONS.includes(name)));

/**
 * Whether saved credentials may go to a new URL. It must be on the same host, and must not change from https to http.
 */
function keepsCredentials(saved: string, typed: string): boolean {
  const [from, to] = [new URL(saved), typedUrl(typed)];
  return from.host === to.host && (from.protocol === to.protocol || to.protocol === "https:");
}

export interface Merged {
  /** The options that were set, with no default filled in. */
  given: OptionsInput;
  seed: Frozen;
  /**
   * The saved credentials that are dropped because the URL is on another site, except those the user asked to remove.
   */
  dropped: CredentialNames;
}

type ItemChanges = Pick<ProjectChange, "add" | "remove">;

/**
 * The changes that follow from changing a project's list of URLs. If the project's URL came from the old list and is
 * not in the new one, it becomes the new list's first URL. If the list is removed, the project follows links again.
 */
function impliedByList(project: ProjectRow | null, savedList: string[], { urls }: OptionChanges): OptionChanges {
  if (project?.options.mode !== "list" || !savedList.length || urls === undefined) return {};
  const list = Array.isArray(urls) ? urls.filter(Boolean) : [];
  if (!list.length) return { mode: null };
  return savedList.includes(project.url) && !list.includes(project.url) ? { url: list[0] } : {};
}

const without = <T extends object>(options: T, isLeftOut: (value: unknown) => boolean): T =>
  Object.fromEntries(Object.entries(options).filter(([, value]) => !isLeftOut(value))) as T;

/**
 * Applies changes to saved options. New headers and cookies are added to the saved ones, because a caller cannot read
 * those back in order to send them again.
 */
function applyChanges(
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
    applyChanges(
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

/** Merges changes into a project's saved options, and limits the result to its user's current page cap. */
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
  const given = applyChanges(
    { ...saved, ...(!isElsewhere && credentials), urls: urls.length ? urls : null },
    { ...changes, url: changes.url ?? project?.url },
    items,
  );
  const owner = await findUser(db, user);
  if (!owner) throw new Problem("not-found", "The project's user has been deleted.");
  const seed = await freezeOptions(given, Math.min(owner.pageCap, LIMITS.trackedPages));
  if (project && !isNewUrl) seed.isSchemeGuessed = Boolean(project.scheme_guessed);
  if (isElsewhere && (auth ?? headers ?? cookies))
    seed.notices.push(`The credentials saved for ${new URL(project.url).origin} do not pass to another site.`);
  return { given, seed, dropped: droppedCredentials(credentials, changes, items, given) };
}
